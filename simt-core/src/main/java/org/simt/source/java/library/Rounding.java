package org.simt.source.java.library;

import static org.simt.source.java.library.Selection.select;

/** Whole numbers near a real, and what is left after whole multiples. All are exact. */
public final class Rounding {
  /** A quotient of this many bits is a whole double even before it is rounded down. */
  private static final int QUOTIENT_BITS = 50;

  private Rounding() {}

  public static int round(float x) {
    float below = (float) Math.floor(x);
    return (int) below + (x - below >= 0.5f ? 1 : 0);
  }

  public static long round(double x) {
    double below = Math.floor(x);
    return (long) below + (x - below >= 0.5 ? 1 : 0);
  }

  /** Java's {@code %}, by long division. */
  public static double remainder(double dividend, double divisor) {
    double unit = Math.abs(divisor);
    double left = select(Double.isFinite(dividend), Math.abs(dividend), Double.NaN);
    left = select(unit > 0, left, Double.NaN);
    while (left >= unit) {
      int excess = Floats.trueExponent(left) - Floats.trueExponent(unit) - QUOTIENT_BITS;
      double step = Math.scalb(unit, Math.max(excess, 0));
      left = Math.fma(-Math.floor(left / step), step, left);
      left = select(left < 0, left + step, left);
    }
    return Math.copySign(left, dividend);
  }

  public static double IEEEremainder(double dividend, double divisor) {
    double unit = Math.abs(divisor);
    double left = remainder(Math.abs(dividend), 2 * unit);
    double less = left - unit;
    left = select(2 * left > unit, select(2 * less >= unit, less - unit, less), left);
    return left * Math.copySign(1, dividend);
  }
}
