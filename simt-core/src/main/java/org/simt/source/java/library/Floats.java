package org.simt.source.java.library;

import static org.simt.source.java.library.Selection.select;

/** The methods that take floats and doubles apart, order them and scale them. All are exact. */
public final class Floats {
  private static final int FLOAT_FRACTION_BITS = 23;
  private static final int DOUBLE_FRACTION_BITS = 52;

  /** A shift that makes any subnormal double normal. */
  private static final int LIFT_BITS = 54;

  /** Three scalings by this power of two cross the whole range of doubles. */
  private static final int LONG_STEP = 1000;

  private Floats() {}

  public static boolean isFinite(float a) {
    return Math.abs(a) <= Float.MAX_VALUE;
  }

  public static boolean isInfinite(float a) {
    return Math.abs(a) > Float.MAX_VALUE;
  }

  public static int floatToIntBits(float a) {
    return Float.floatToRawIntBits(select(Float.isNaN(a), Float.NaN, a));
  }

  public static int compare(float a, float b) {
    return select(
        a < b, -1, select(a > b, 1, Integer.compare(floatToIntBits(a), floatToIntBits(b))));
  }

  public static float signum(float a) {
    return select(Math.abs(a) > 0, Math.copySign(1, a), a);
  }

  public static int getExponent(float a) {
    return ((Float.floatToRawIntBits(a) >> FLOAT_FRACTION_BITS) & 0xff) - Float.MAX_EXPONENT;
  }

  public static float ulp(float a) {
    int exponent = Math.max(getExponent(a), Float.MIN_EXPONENT) - FLOAT_FRACTION_BITS;
    return select(isFinite(a), scalb(1f, exponent), Math.abs(a));
  }

  public static float nextUp(float a) {
    int bits = Float.floatToRawIntBits(select(a == 0, 0, a));
    return select(a <= Float.MAX_VALUE, Float.intBitsToFloat(bits + select(bits < 0, -1, 1)), a);
  }

  public static float nextDown(float a) {
    return -nextUp(-a);
  }

  public static float nextAfter(float a, double direction) {
    float level = select(a == direction, (float) direction, Float.NaN);
    return select(a < direction, nextUp(a), select(a > direction, nextDown(a), level));
  }

  public static boolean isFinite(double a) {
    return Math.abs(a) <= Double.MAX_VALUE;
  }

  public static boolean isInfinite(double a) {
    return Math.abs(a) > Double.MAX_VALUE;
  }

  public static long doubleToLongBits(double a) {
    return Double.doubleToRawLongBits(select(Double.isNaN(a), Double.NaN, a));
  }

  public static int compare(double a, double b) {
    return select(
        a < b, -1, select(a > b, 1, Long.compare(doubleToLongBits(a), doubleToLongBits(b))));
  }

  public static double signum(double a) {
    return select(Math.abs(a) > 0, Math.copySign(1, a), a);
  }

  public static int getExponent(double a) {
    return ((int) (Double.doubleToRawLongBits(a) >> DOUBLE_FRACTION_BITS) & 0x7ff)
        - Double.MAX_EXPONENT;
  }

  public static double ulp(double a) {
    int exponent = Math.max(getExponent(a), Double.MIN_EXPONENT) - DOUBLE_FRACTION_BITS;
    return select(isFinite(a), scalb(1.0, exponent), Math.abs(a));
  }

  public static double nextUp(double a) {
    long bits = Double.doubleToRawLongBits(select(a == 0, 0, a));
    return select(
        a <= Double.MAX_VALUE, Double.longBitsToDouble(bits + select(bits < 0, -1, 1)), a);
  }

  public static double nextDown(double a) {
    return -nextUp(-a);
  }

  public static double nextAfter(double a, double direction) {
    double level = select(a == direction, direction, Double.NaN);
    return select(a < direction, nextUp(a), select(a > direction, nextDown(a), level));
  }

  public static double min(double a, double b) {
    return select(Double.isNaN(a), a, select(Double.isNaN(b), b, Instructions.minOfNumbers(a, b)));
  }

  public static double max(double a, double b) {
    return select(Double.isNaN(a), a, select(Double.isNaN(b), b, Instructions.maxOfNumbers(a, b)));
  }

  public static float scalb(float a, int power) {
    return (float) (a * powerOfTwo(Math.max(-LONG_STEP, Math.min(power, LONG_STEP / 2))));
  }

  /** The longest step comes last, so a result that has been rounded twice is zero. */
  public static double scalb(double a, int power) {
    int first = Math.max(-LONG_STEP, Math.min(power, LONG_STEP));
    int second = Math.max(-LONG_STEP, Math.min(power - first, LONG_STEP));
    int third = Math.max(-LONG_STEP, Math.min(power - first - second, LONG_STEP));
    return a * powerOfTwo(third) * powerOfTwo(second) * powerOfTwo(first);
  }

  public static double toRadians(double degrees) {
    return degrees * (Math.PI / 180);
  }

  public static double toDegrees(double radians) {
    return radians * (180 / Math.PI);
  }

  /** For the exponent of a normal double. */
  static double powerOfTwo(int power) {
    return Double.longBitsToDouble((long) (power + Double.MAX_EXPONENT) << DOUBLE_FRACTION_BITS);
  }

  /** The place of the leading bit, also of a subnormal number. */
  static int trueExponent(double a) {
    return getExponent(normal(a)) - select(Math.abs(a) < Double.MIN_NORMAL, LIFT_BITS, 0);
  }

  /** The magnitude, scaled by a power of two to lie from 1 up to 2. */
  static double significand(double a) {
    long fraction = Double.doubleToRawLongBits(normal(a)) & ((1L << DOUBLE_FRACTION_BITS) - 1);
    return Double.longBitsToDouble(fraction | Double.doubleToRawLongBits(1));
  }

  private static double normal(double a) {
    return select(Math.abs(a) < Double.MIN_NORMAL, a * powerOfTwo(LIFT_BITS), a);
  }
}
