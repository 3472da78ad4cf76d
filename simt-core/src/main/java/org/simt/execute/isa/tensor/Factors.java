package org.simt.execute.isa.tensor;

import org.simt.execute.isa.arithmetic.FloatFormat;

/** The floating-point elements of A or B, decoded once for all the sums that they take part in. */
final class Factors {
  /** The exponent given to zero: so low that its products never set a sum's alignment. */
  static final int ZERO_EXPONENT = -10_000;

  final double[] values;
  final int[] exponents;

  Factors(int capacity) {
    values = new double[capacity];
    exponents = new int[capacity];
  }

  /**
   * The exponent that the hardware sees: a subnormal has that of the least normal number. For an
   * infinity or NaN it is so high that any sum with one exceeds {@link Double#MAX_EXPONENT}.
   */
  static int exponent(double value, int least) {
    if (value == 0) {
      return ZERO_EXPONENT;
    }
    return Double.isFinite(value) ? Math.max(Math.getExponent(value), least) : -2 * ZERO_EXPONENT;
  }

  /** Decodes the first {@code count} elements. None has an exponent below {@code least}. */
  void decode(int[] matrix, int count, FloatFormat format, int least) {
    int bits = format == FloatFormat.TF32 ? Integer.SIZE : format.width();
    for (int i = 0; i < count; i++) {
      values[i] = format.decode(Workspace.element(matrix, i, bits) >>> (bits - format.width()));
      exponents[i] = exponent(values[i], least);
    }
  }
}
