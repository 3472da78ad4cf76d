package org.simt.bench.cli;

import org.simt.bench.io.yaml.NumberSyntax;
import picocli.CommandLine.TypeConversionException;

/** Reads an option's number. All of them count something, so none is negative. */
final class WholeOption {
  private WholeOption() {}

  static int parseInt(String text) {
    return (int) parse(text, Integer.MAX_VALUE);
  }

  static long parseLong(String text) {
    return parse(text, 1L << 62);
  }

  private static long parse(String text, long max) {
    Number number = NumberSyntax.parse(text).orElse(Double.NaN);
    double value = number.doubleValue();
    if (value != Math.rint(value) || value < 0 || value > (double) max) {
      throw new TypeConversionException("'" + text + "' is not a whole number from 0 to " + max);
    }
    return number.longValue();
  }
}
