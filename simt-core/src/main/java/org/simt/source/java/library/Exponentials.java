package org.simt.source.java.library;

import static org.simt.source.java.library.Pairs.add;
import static org.simt.source.java.library.Pairs.divide;
import static org.simt.source.java.library.Pairs.multiply;
import static org.simt.source.java.library.Pairs.orderedSum;
import static org.simt.source.java.library.Pairs.pair;
import static org.simt.source.java.library.Pairs.polynomial;
import static org.simt.source.java.library.Pairs.product;
import static org.simt.source.java.library.Pairs.round;
import static org.simt.source.java.library.Pairs.scale;
import static org.simt.source.java.library.Pairs.sum;
import static org.simt.source.java.library.Selection.select;

/** Powers and logarithms, by their Taylor series on a reduced argument. */
public final class Exponentials {
  private static final double LN_2 = 0x1.62e42fefa39efp-1;
  private static final double LN_2_LOW = 0x1.abc9e3b39803fp-56;
  private static final double LOG10_E = 0x1.bcb7b1526e50ep-2;
  private static final double LOG10_E_LOW = 0x1.95355baaafad3p-57;
  private static final double THIRD_LOW = 0x1.5555555555555p-56;
  private static final double FIFTH_LOW = -0x1.999999999999ap-57;
  private static final double SQRT_2 = 0x1.6a09e667f3bcdp0;
  private static final double INFINITY = Double.POSITIVE_INFINITY;

  /** Past this, a power of e overflows, or its reciprocal rounds to zero. */
  private static final double LARGEST_EXPONENT = 750;

  /** Past this, the reciprocal of a power of e is too small to change a sum with the power. */
  private static final double ONE_SIDED = 40;

  private Exponentials() {}

  public static double exp(double x) {
    return power(pair(x, 0), 0);
  }

  public static double expm1(double x) {
    return select(x == 0, x, select(x > ONE_SIDED, exp(x), lessOne(x)[0]));
  }

  public static double log(double x) {
    return orSpecialLogarithm(x, logarithm(x)[0]);
  }

  public static double log10(double x) {
    return orSpecialLogarithm(x, round(multiply(logarithm(x), pair(LOG10_E, LOG10_E_LOW))));
  }

  public static double log1p(double x) {
    double[] whole = sum(1, x);
    double[] lost = divide(pair(whole[1], 0), pair(whole[0], 0));
    double[] result = add(logarithm(whole[0]), pair(lost[0], lost[1] - 0.5 * lost[0] * lost[0]));
    return select(x == 0, x, orSpecialLogarithm(whole[0], result[0]));
  }

  public static double pow(double x, double y) {
    double size = Math.abs(x);
    double[] logarithm = logarithm(size);
    double[] exponent =
        multiply(pair(y, 0), pair(orSpecialLogarithm(size, logarithm[0]), logarithm[1]));
    double magnitude = power(exponent, 0);
    double sign = select(Math.rint(y / 2) == y / 2, 1, Math.copySign(1, x));
    double ofFraction = select(x < 0, select(size == INFINITY, magnitude, Double.NaN), magnitude);
    double result = select(Math.rint(y) == y, sign * magnitude, ofFraction);
    return select(y == 2, x * x, select(y == 0, 1, result));
  }

  public static double cbrt(double x) {
    double root = power(multiply(logarithm(Math.abs(x)), pair(1.0 / 3, THIRD_LOW)), 0);
    return select(x == 0, x, select(Double.isFinite(x), Math.copySign(root, x), x));
  }

  public static double hypot(double x, double y) {
    int exponent = Math.getExponent(Math.max(Math.abs(x), Math.abs(y)));
    double a = Math.scalb(x, -exponent);
    double b = Math.scalb(y, -exponent);
    double length = Math.scalb(round(Pairs.sqrt(add(product(a, a), product(b, b)))), exponent);
    return select(Double.isInfinite(x), INFINITY, select(Double.isInfinite(y), INFINITY, length));
  }

  public static double sinh(double x) {
    double size = Math.abs(x);
    double[] grown = lessOne(size);
    double near = add(grown, divide(grown, add(pair(1, 0), grown)))[0] / 2;
    return Math.copySign(select(size > ONE_SIDED, power(pair(size, 0), -1), near), x);
  }

  public static double cosh(double x) {
    double half = power(pair(Math.abs(x), 0), -1);
    return half + 0.25 / half;
  }

  public static double tanh(double x) {
    double[] grown = lessOne(2 * Math.abs(x));
    return Math.copySign(divide(grown, add(pair(2, 0), grown))[0], x);
  }

  /** e to the x, times two to the {@code doublings}. */
  private static double power(double[] x, int doublings) {
    boolean far = Math.abs(x[0]) > LARGEST_EXPONENT;
    double[] bounded = Pairs.select(far, pair(Math.copySign(LARGEST_EXPONENT, x[0]), 0), x);
    double twos = Math.rint(bounded[0] * (1 / LN_2));
    int count = (int) twos + doublings;
    int half = count >> 1;
    return add(1, seriesLessOne(bounded, twos))[0]
        * Floats.powerOfTwo(half)
        * Floats.powerOfTwo(count - half);
  }

  /** e to the x, less one, with x held within {@link #ONE_SIDED}. */
  private static double[] lessOne(double x) {
    double bounded = select(Math.abs(x) > ONE_SIDED, Math.copySign(ONE_SIDED, x), x);
    double twos = Math.rint(bounded * (1 / LN_2));
    double factor = Floats.powerOfTwo((int) twos);
    return add(sum(factor, -1), scale(seriesLessOne(pair(bounded, 0), twos), factor));
  }

  /** e to the x, divided by two to the {@code twos}, less one. */
  private static double[] seriesLessOne(double[] x, double twos) {
    double[] r = sum(Math.fma(-twos, LN_2, x[0]), Math.fma(-twos, LN_2_LOW, x[1]));
    double[] square = product(r[0], r[0]);
    double rest =
        polynomial(
            r[0],
            1.0 / 6,
            1.0 / 24,
            1.0 / 120,
            1.0 / 720,
            1.0 / 5040,
            1.0 / 40_320,
            1.0 / 362_880,
            1.0 / 3_628_800,
            1.0 / 39_916_800,
            1.0 / 479_001_600,
            1.0 / 6_227_020_800L,
            1.0 / 87_178_291_200L);
    double[] head = orderedSum(r[0], square[0] / 2);
    double low = Math.fma(0.5, square[1], head[1] + Math.fma(r[1], head[0], r[1]));
    return orderedSum(head[0], Math.fma(r[0] * square[0], rest, low));
  }

  /** For a positive, finite x: the log of m is 2 (s + s^3/3 + ...), where s = (m - 1) / (m + 1). */
  private static double[] logarithm(double x) {
    int exponent = Floats.trueExponent(x);
    double significand = Floats.significand(x);
    boolean high = significand > SQRT_2;
    double m = select(high, significand / 2, significand);
    double[] s = divide(pair(m - 1, 0), sum(m, 1));
    double[] z = multiply(s, s);
    double rest =
        polynomial(
            z[0], 1.0 / 7, 1.0 / 9, 1.0 / 11, 1.0 / 13, 1.0 / 15, 1.0 / 17, 1.0 / 19, 1.0 / 21,
            1.0 / 23, 1.0 / 25);
    double[] fifth = multiply(z, orderedSum(1.0 / 5, Math.fma(z[0], rest, FIFTH_LOW)));
    double[] third = multiply(z, add(1.0 / 3, pair(fifth[0], fifth[1] + THIRD_LOW)));
    double twos = exponent + (high ? 1 : 0);
    return add(multiply(pair(twos, 0), pair(LN_2, LN_2_LOW)), scale(multiply(s, add(1, third)), 2));
  }

  private static double orSpecialLogarithm(double x, double usual) {
    return select(x > 0, select(x == INFINITY, x, usual), select(x == 0, -INFINITY, Double.NaN));
  }
}
