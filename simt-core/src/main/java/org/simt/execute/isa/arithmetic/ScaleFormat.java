package org.simt.execute.isa.arithmetic;

/** ue8m0, the scale of a block of narrow floats: an f32's exponent field, with no sign or zero. */
public final class ScaleFormat {
  private static final int BIAS = 127;
  private static final int NAN = 0xFF;

  private ScaleFormat() {}

  /** The value of the low byte. */
  public static double decode(long bits) {
    int field = (int) bits & NAN;
    return field == NAN ? Double.NaN : Math.scalb(1.0, field - BIAS);
  }

  /** Rounds a value's size to a power of two. What is too large is a NaN unless it stays finite. */
  public static long encode(double value, boolean roundsUp, boolean staysFinite) {
    if (Double.isNaN(value)) {
      return NAN;
    }
    int exponent = Math.getExponent(value);
    if (roundsUp && Math.abs(value) > Math.scalb(1.0, exponent)) {
      exponent++;
    }
    return Math.max(0, Math.min(exponent + BIAS, staysFinite ? NAN - 1 : NAN));
  }
}
