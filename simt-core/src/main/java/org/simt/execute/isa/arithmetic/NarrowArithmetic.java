package org.simt.execute.isa.arithmetic;

/**
 * Correctly rounded arithmetic in a format of at most 32 bits, under one choice of modifiers.
 *
 * <p>It computes in doubles, which are more than twice as precise: a product is exact, and a
 * quotient or root that is inexact stays too far from every rounding boundary to cross one. Only a
 * sum needs care, and is rounded to odd so that the second rounding sees that bits were lost.
 *
 * @param flushes whether subnormal inputs and results become zero ({@code .ftz})
 */
public record NarrowArithmetic(FloatFormat format, Rounding rounding, boolean flushes) {
  /** Returns {@code a + b}. */
  public long add(long a, long b) {
    return round(sum(value(a), value(b)));
  }

  /** Returns {@code a - b}. */
  public long subtract(long a, long b) {
    return round(sum(value(a), -value(b)));
  }

  /** Returns {@code a * b}. */
  public long multiply(long a, long b) {
    return round(value(a) * value(b));
  }

  /** Returns {@code a * b + c}, rounded once. */
  public long fma(long a, long b, long c) {
    return round(sum(value(a) * value(b), value(c)));
  }

  /** Returns {@code a / b}. */
  public long divide(long a, long b) {
    return round(value(a) / value(b));
  }

  /** Returns the square root of {@code a}. */
  public long sqrt(long a) {
    return round(Math.sqrt(value(a)));
  }

  /** The value of an input. */
  public double value(long bits) {
    return format.decode(flushes ? format.flush(bits) : bits);
  }

  /** The bits of a result. */
  public long round(double value) {
    return flushes ? format.encodeFlushing(value, rounding) : format.encode(value, rounding);
  }

  private double sum(double x, double y) {
    double sum = x + y;
    if (sum == 0) {
      return rounding == Rounding.DOWN ? -(-x - y) : sum; // x - x is -0 when rounding down
    }
    double error = F64.sumError(x, y, sum);
    if (error == 0 || !Double.isFinite(sum) || (Double.doubleToRawLongBits(sum) & 1) != 0) {
      return sum;
    }
    return error > 0 ? Math.nextUp(sum) : Math.nextDown(sum);
  }
}
