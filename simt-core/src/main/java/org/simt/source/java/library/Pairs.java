package org.simt.source.java.library;

/**
 * Arithmetic with about 100 bits, on a number that is the sum of a double and a much smaller one.
 * The first of a pair is that sum, rounded.
 */
final class Pairs {
  private Pairs() {}

  static double[] pair(double high, double low) {
    return new double[] {high, low};
  }

  /** The exact sum of any two doubles. */
  static double[] sum(double a, double b) {
    double sum = a + b;
    double fromB = sum - a;
    return pair(sum, (a - (sum - fromB)) + (b - fromB));
  }

  /** The exact sum, if the first is zero or the larger. */
  static double[] orderedSum(double large, double small) {
    double sum = large + small;
    return pair(sum, small - (sum - large));
  }

  static double[] product(double a, double b) {
    double product = a * b;
    return pair(product, Math.fma(a, b, -product));
  }

  static double[] add(double[] a, double[] b) {
    double[] high = sum(a[0], b[0]);
    return orderedSum(high[0], high[1] + (a[1] + b[1]));
  }

  /** The sum, if {@code large} is zero or the larger. */
  static double[] add(double large, double[] small) {
    double[] high = orderedSum(large, small[0]);
    return orderedSum(high[0], high[1] + small[1]);
  }

  /** The product, whose first part may be a rounding away from the nearest double. */
  static double[] multiply(double[] a, double[] b) {
    double[] high = product(a[0], b[0]);
    return pair(high[0], Math.fma(a[0], b[1], Math.fma(a[1], b[0], high[1])));
  }

  static double[] divide(double[] a, double[] b) {
    double reciprocal = Instructions.reciprocal(b[0]);
    double quotient = a[0] * reciprocal;
    double remainder = Math.fma(-quotient, b[0], a[0]) + Math.fma(-quotient, b[1], a[1]);
    return orderedSum(quotient, remainder * reciprocal);
  }

  static double[] sqrt(double[] a) {
    double root = Math.sqrt(a[0]);
    double correction = (Math.fma(-root, root, a[0]) + a[1]) / (2 * root);
    return pair(root, Selection.select(root == 0, 0, correction));
  }

  /** The product with a power of two, or its negative. */
  static double[] scale(double[] a, double factor) {
    return pair(a[0] * factor, a[1] * factor);
  }

  static double[] select(boolean condition, double[] ifTrue, double[] ifFalse) {
    return pair(
        Selection.select(condition, ifTrue[0], ifFalse[0]),
        Selection.select(condition, ifTrue[1], ifFalse[1]));
  }

  static double round(double[] a) {
    return a[0] + a[1];
  }

  /** A polynomial in plain doubles, with the constant term first. */
  static double polynomial(double x, double... coefficients) {
    double value = coefficients[coefficients.length - 1];
    for (int i = coefficients.length - 2; i >= 0; i--) {
      value = Math.fma(value, x, coefficients[i]);
    }
    return value;
  }
}
