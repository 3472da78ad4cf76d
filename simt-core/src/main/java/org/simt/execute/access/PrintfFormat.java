package org.simt.execute.access;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Expands the format string of a device {@code printf}. CUDA leaves the final formatting to the
 * host's C library; this follows glibc on a 64-bit host. Strings hold one byte a character.
 */
final class PrintfFormat {
  /** CUDA reads at most this many arguments, and prints any further specifiers as they are. */
  private static final int MAX_ARGUMENTS = 32;

  /** Wider fields and longer precisions are cut to this. */
  private static final int MAX_FIELD = 1 << 16;

  private static final Pattern SPECIFIER =
      Pattern.compile(
          "%(?<flags>[-+ #0]*+)(?<width>\\*|\\d{1,9})?(?:\\.(?<precision>\\*|\\d{0,9}))?"
              + "(?<size>hh|h|ll|l|z|j|t)?(?<type>[%cdiouxXpeEfFgGaAs])");

  /** The packed arguments of one call. */
  interface Arguments {
    /** Returns the next argument, which is 4 or 8 bytes long and aligned to its size. */
    long next(int bytes);

    /** Returns the zero-terminated string at an address, or its first {@code maxBytes}. */
    String stringAt(long address, int maxBytes);
  }

  private final Arguments arguments;
  private int argumentsRead;

  PrintfFormat(Arguments arguments) {
    this.arguments = arguments;
  }

  /** Returns what CUDA's {@code printf} returns: arguments parsed, not characters printed. */
  int argumentsRead() {
    return argumentsRead;
  }

  String expand(String format) {
    StringBuilder text = new StringBuilder();
    Matcher specifier = SPECIFIER.matcher(format);
    int copied = 0;
    while (specifier.find()) {
      text.append(format, copied, specifier.start()).append(convert(specifier));
      copied = specifier.end();
    }
    return text.append(format, copied, format.length()).toString();
  }

  private String convert(Matcher specifier) {
    char type = specifier.group("type").charAt(0);
    if (type == '%') {
      return "%";
    }
    if (argumentsRead >= MAX_ARGUMENTS) {
      return specifier.group();
    }
    PrintfField field = fieldOf(specifier);
    String size = specifier.group("size");
    return switch (type) {
      case 'c' -> field.text(String.valueOf((char) (next(4) & 0xff)));
      case 's' -> field.text(string(next(8), field.precisionOr(Integer.MAX_VALUE)));
      case 'p' -> pointer(field, next(8));
      case 'd', 'i', 'o', 'u', 'x', 'X' -> integer(field, type, size == null ? "" : size);
      default -> field.real(type, next(8));
    };
  }

  private PrintfField fieldOf(Matcher specifier) {
    String widthText = specifier.group("width");
    String precisionText = specifier.group("precision");
    int width = widthText == null ? 0 : number(widthText);
    int precision = precisionText == null ? -1 : number(precisionText);
    String flags = specifier.group("flags") + (width < 0 ? "-" : "");
    return new PrintfField(flags, Math.abs(width), precision);
  }

  private int number(String text) {
    int value = text.equals("*") ? (int) next(4) : Integer.parseInt("0" + text);
    return Math.max(-MAX_FIELD, Math.min(value, MAX_FIELD));
  }

  private String integer(PrintfField field, char type, String size) {
    int bits =
        switch (size) {
          case "hh" -> 8;
          case "h" -> 16;
          case "" -> 32;
          default -> 64;
        };
    long atTop = next(bits == 64 ? 8 : 4) << (64 - bits);
    boolean signed = type == 'd' || type == 'i';
    return field.integer(type, signed ? atTop >> (64 - bits) : atTop >>> (64 - bits));
  }

  private String string(long address, int maxBytes) {
    return address == 0 ? "(null)" : arguments.stringAt(address, maxBytes);
  }

  private static String pointer(PrintfField field, long address) {
    return field.text(address == 0 ? "(nil)" : "0x" + Long.toHexString(address));
  }

  private long next(int bytes) {
    argumentsRead++;
    return arguments.next(bytes);
  }
}
