package org.simt.bench.io.yaml;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Locale;
import java.util.Optional;

/**
 * Numbers as people write them in YAML: {@code 42}, {@code 1_000}, {@code 0x100}, {@code 1e-5},
 * {@code .inf}. A whole number is a {@link BigInteger}; one with a point or an exponent is a {@link
 * Double}.
 */
public final class NumberSyntax {
  private static final int MAX_CHARACTERS = 400;

  private NumberSyntax() {}

  /** The number that the text spells, if any. */
  public static Optional<Number> parse(String text) {
    if (text.length() > MAX_CHARACTERS || text.startsWith("_")) {
      return Optional.empty();
    }
    String signed = text.strip().replace("_", "").toLowerCase(Locale.ROOT);
    boolean negative = signed.startsWith("-");
    String digits = negative || signed.startsWith("+") ? signed.substring(1) : signed;
    if (digits.indexOf('-') == 0 || digits.indexOf('+') == 0) {
      return Optional.empty();
    }
    try {
      Number magnitude = magnitude(digits);
      if (magnitude instanceof BigInteger whole) {
        return Optional.of(negative ? whole.negate() : whole);
      }
      return Optional.of(negative ? -magnitude.doubleValue() : magnitude.doubleValue());
    } catch (NumberFormatException e) {
      return Optional.empty();
    }
  }

  /** Whether YAML 1.1, and so PyYAML, reads the text as octal where YAML 1.2 reads decimal. */
  static boolean isAmbiguousOctal(String text) {
    String digits = text.startsWith("-") || text.startsWith("+") ? text.substring(1) : text;
    return digits.length() > 2
        && digits.charAt(0) == '0'
        && digits.chars().allMatch(c -> c >= '0' && c <= '7')
        && digits.chars().dropWhile(c -> c == '0').count() > 1;
  }

  private static Number magnitude(String digits) {
    if (digits.startsWith("0x")) {
      return new BigInteger("+" + digits.substring(2), 16);
    } else if (digits.startsWith("0o")) {
      return new BigInteger("+" + digits.substring(2), 8);
    } else if (digits.startsWith("0b")) {
      return new BigInteger("+" + digits.substring(2), 2);
    } else if (digits.equals(".inf") || digits.equals("inf")) {
      return Double.POSITIVE_INFINITY;
    } else if (digits.equals(".nan") || digits.equals("nan")) {
      return Double.NaN;
    } else if (digits.indexOf('.') < 0 && digits.indexOf('e') < 0) {
      return new BigInteger(digits);
    }
    // BigDecimal checks the spelling, since parseDouble also takes Java's suffixes.
    return Double.parseDouble(new BigDecimal(digits).toString());
  }
}
