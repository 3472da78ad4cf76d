package org.simt.execute.isa.tensor;

import org.simt.execute.isa.arithmetic.FloatFormat;

/** The floating-point elements of A or B, decoded once for all the sums that they take part in. */
final class Factors {
  /** The exponent given to zero: so low that its products never set a sum's alignment. */
  static final int ZERO_EXPONENT = -10_000;

  private static final int MOST_ELEMENTS = 512;

  final double[] values = new double[MOST_ELEMENTS];
  final int[] exponents = new int[MOST_ELEMENTS];

  /** The greatest exponent in each block of elements that are summed together. */
  final int[] blockExponents = new int[MOST_ELEMENTS / 4];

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

  /** Decodes the first {@code count} elements, in blocks of {@code block}. */
  void decode(long[] elements, int count, int block, FloatFormat format) {
    int unused = format == FloatFormat.TF32 ? Integer.SIZE - format.width() : 0;
    // The 8-bit formats are converted to f16 before they reach the tensor core.
    int least = Math.min(format.minExponent(), FloatFormat.F16.minExponent());
    for (int start = 0; start < count; start += block) {
      int greatest = ZERO_EXPONENT;
      for (int i = start; i < start + block; i++) {
        values[i] = format.decode(elements[i] >>> unused);
        exponents[i] = exponent(values[i], least);
        greatest = Math.max(greatest, exponents[i]);
      }
      blockExponents[start / block] = greatest;
    }
  }
}
