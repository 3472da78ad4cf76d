package org.simt.execute.access;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;

/**
 * One field of a C format. {@link java.util.Formatter} will not do: it rounds half up from the
 * shortest decimal where C rounds the exact binary value to even, and its {@code %g} differs.
 *
 * @param precision negative when the format gives none
 */
record PrintfField(String flags, int width, int precision) {
  private static final int FRACTION_HEX_DIGITS = 13;

  int precisionOr(int fallback) {
    return precision < 0 ? fallback : precision;
  }

  String text(String text) {
    return pad("", text, false);
  }

  String integer(char type, long value) {
    boolean signed = type == 'd' || type == 'i';
    int radix = type == 'o' ? 8 : type == 'x' || type == 'X' ? 16 : 10;
    long magnitude = signed && value < 0 ? -value : value;
    String significant = value == 0 ? "" : Long.toUnsignedString(magnitude, radix);
    int leadingZero = radix == 8 && has('#') ? 1 : 0;
    String digits =
        zeroExtend(significant, Math.max(precisionOr(1), significant.length() + leadingZero));
    String prefix = signed ? sign(value < 0) : radix == 16 && has('#') && value != 0 ? "0x" : "";
    return inCaseOf(type, pad(prefix, digits, precision < 0));
  }

  String real(char type, long bits) {
    double magnitude = Math.abs(Double.longBitsToDouble(bits));
    String sign = sign(bits < 0);
    if (!Double.isFinite(magnitude)) {
      return inCaseOf(type, pad(sign, Double.isNaN(magnitude) ? "nan" : "inf", false));
    }
    BigDecimal exact = new BigDecimal(magnitude);
    return inCaseOf(
        type,
        switch (type) {
          case 'f', 'F' -> pad(sign, fixed(exact, precisionOr(6), false), true);
          case 'e', 'E' -> pad(sign, scientific(exact, precisionOr(6), false), true);
          case 'g', 'G' -> pad(sign, general(exact, Math.max(1, precisionOr(6))), true);
          default -> pad(sign + "0x", hexadecimal(magnitude), true);
        });
  }

  private String fixed(BigDecimal value, int decimals, boolean trim) {
    BigDecimal rounded = value.setScale(decimals, RoundingMode.HALF_EVEN);
    String digits = (trim ? rounded.stripTrailingZeros() : rounded).toPlainString();
    return decimals == 0 && has('#') ? digits + "." : digits;
  }

  private String scientific(BigDecimal value, int decimals, boolean trim) {
    int exponent = exponentOnceRounded(value, decimals + 1);
    return fixed(value.scaleByPowerOfTen(-exponent), decimals, trim)
        + (exponent < 0 ? "e-" : "e+")
        + zeroExtend(Integer.toString(Math.abs(exponent)), 2);
  }

  private String general(BigDecimal value, int digits) {
    int exponent = exponentOnceRounded(value, digits);
    return exponent < -4 || exponent >= digits
        ? scientific(value, digits - 1, !has('#'))
        : fixed(value, digits - 1 - exponent, !has('#'));
  }

  private String hexadecimal(double value) {
    int exponent = value == 0 ? 0 : Math.max(Math.getExponent(value), Double.MIN_EXPONENT);
    int kept = Math.min(precisionOr(FRACTION_HEX_DIGITS), FRACTION_HEX_DIGITS);
    long significand = (long) Math.rint(Math.scalb(value, 4 * kept - exponent));
    String digits = zeroExtend(Long.toHexString(significand), kept + 1);
    String fraction =
        precision < 0
            ? digits.substring(1).replaceFirst("0+$", "")
            : digits.substring(1) + "0".repeat(precision - kept);
    return digits.charAt(0)
        + (fraction.isEmpty() && !has('#') ? "" : ".")
        + fraction
        + (exponent < 0 ? "p" : "p+")
        + exponent;
  }

  private static int exponentOnceRounded(BigDecimal value, int digits) {
    BigDecimal rounded = value.round(new MathContext(digits, RoundingMode.HALF_EVEN));
    return rounded.precision() - rounded.scale() - 1;
  }

  private String pad(String prefix, String body, boolean zerosAllowed) {
    int room = Math.max(0, width - prefix.length() - body.length());
    if (has('-')) {
      return prefix + body + " ".repeat(room);
    }
    return zerosAllowed && has('0')
        ? prefix + "0".repeat(room) + body
        : " ".repeat(room) + prefix + body;
  }

  private String sign(boolean negative) {
    return negative ? "-" : has('+') ? "+" : has(' ') ? " " : "";
  }

  private boolean has(char flag) {
    return flags.indexOf(flag) >= 0;
  }

  private static String zeroExtend(String digits, int length) {
    return "0".repeat(Math.max(0, length - digits.length())) + digits;
  }

  private static String inCaseOf(char type, String text) {
    return Character.isUpperCase(type) ? text.toUpperCase(Locale.ROOT) : text;
  }
}
