package org.simt.source.ptx;

/** The values of PTX's numbers: integers in four bases, decimal reals, and the bits of reals. */
final class Literals {
  private static final int FLOAT_DIGITS = 8;
  private static final int DOUBLE_DIGITS = 16;

  private Literals() {}

  /** The value of the number at which {@code lexemes} stands. */
  static Expression parse(Lexemes lexemes) {
    String text = lexemes.text();
    char prefix = text.length() > 1 && text.charAt(0) == '0' ? text.charAt(1) : ' ';
    try {
      return switch (prefix) {
        case 'x', 'X' -> integer(text, 2, 16);
        case 'b', 'B' -> integer(text, 2, 2);
        case 'f', 'F' -> bits(text, FLOAT_DIGITS);
        case 'd', 'D' -> bits(text, DOUBLE_DIGITS);
        default -> isReal(text) ? real(text) : integer(text, 0, prefix == ' ' ? 10 : 8);
      };
    } catch (NumberFormatException e) {
      throw lexemes.error(
          lexemes.quote()
              + " is not a number of at most 64 bits; write one as 42, 0x2A, 1.5, 0f3FC00000"
              + " or 0d3FF8000000000000");
    }
  }

  private static boolean isReal(String text) {
    return text.indexOf('.') >= 0 || text.indexOf('e') >= 0 || text.indexOf('E') >= 0;
  }

  /** A literal is signed unless it ends in U or needs all 64 bits. */
  private static Expression integer(String text, int from, int radix) {
    boolean suffix = text.endsWith("U");
    long value = Long.parseUnsignedLong(text, from, text.length() - (suffix ? 1 : 0), radix);
    return new Expression.Int(value, suffix || value < 0);
  }

  private static Expression bits(String text, int digits) {
    if (text.length() != 2 + digits) {
      throw new NumberFormatException(text);
    }
    long bits = Long.parseUnsignedLong(text, 2, text.length(), 16);
    return new Expression.Real(bits, digits == FLOAT_DIGITS);
  }

  private static Expression real(String text) {
    if (Character.isLetter(text.charAt(text.length() - 1))) {
      throw new NumberFormatException(text); // Java would take the f of 1.5f; PTX does not.
    }
    return ConstantArithmetic.real(Double.parseDouble(text));
  }
}
