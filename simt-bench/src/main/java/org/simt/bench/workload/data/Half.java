package org.simt.bench.workload.data;

/** IEEE 754 binary16, which Java 17 lacks. */
final class Half {
  private static final int FRACTION_BITS = 10;
  private static final int MIN_EXPONENT = -14;
  private static final int SIGN = 0x8000;
  private static final int INFINITY = 0x7c00;
  private static final int QUIET_NAN = 0x7e00;

  private Half() {}

  /** Rounds once, to nearest even. Going through {@code float} would round twice. */
  static int round(double value) {
    if (Double.isNaN(value)) {
      return QUIET_NAN;
    }
    int sign = Double.doubleToRawLongBits(value) < 0 ? SIGN : 0;
    int exponent = Math.max(Math.getExponent(value), MIN_EXPONENT);
    if (exponent > 15) {
      return sign | INFINITY;
    }
    // The significand's leading one, and a carry out of it, add to the exponent field.
    int significand = (int) Math.rint(Math.scalb(Math.abs(value), FRACTION_BITS - exponent));
    return sign | (((exponent - MIN_EXPONENT) << FRACTION_BITS) + significand);
  }

  static double toDouble(int bits) {
    int exponentField = (bits & INFINITY) >> FRACTION_BITS;
    int fraction = bits & ((1 << FRACTION_BITS) - 1);
    double magnitude;
    if ((bits & INFINITY) == INFINITY) {
      magnitude = fraction == 0 ? Double.POSITIVE_INFINITY : Double.NaN;
    } else {
      int significand = exponentField == 0 ? fraction : fraction | (1 << FRACTION_BITS);
      int exponent = Math.max(exponentField - 1, 0) + MIN_EXPONENT;
      magnitude = Math.scalb((double) significand, exponent - FRACTION_BITS);
    }
    return (bits & SIGN) == 0 ? magnitude : -magnitude;
  }
}
