package org.simt.execute.isa.tensor;

import org.simt.execute.isa.Shape;
import org.simt.execute.isa.arithmetic.F32;
import org.simt.execute.isa.arithmetic.F64;
import org.simt.execute.isa.arithmetic.FloatFormat;
import org.simt.execute.isa.arithmetic.Rounding;

/**
 * The sums of Hopper's tensor core, for f16, bf16, tf32 and the 8-bit floats.
 *
 * <p>Products are exact. A block of them and the running sum are aligned to their greatest
 * exponent, where a product's is the sum of its factors'; each is cut to 25 bits after the point,
 * and they are added as integers. The total is cut toward zero to f32, or rounded to nearest to
 * f16.
 */
final class AlignedAccumulation implements Accumulation {
  private static final int FRACTION_BITS = 25;

  /** The adder's exponent stops this far below the least normal number of the result. */
  private static final int EXPONENT_MARGIN = 7;

  private final Shape shape;
  private final int block;
  private final FloatFormat aFormat;
  private final FloatFormat bFormat;
  private final FloatFormat cFormat;
  private final FloatFormat dFormat;

  /** What the core sums in. If C and D differ in type, other instructions convert them. */
  private final FloatFormat sumFormat;

  /** Sums {@code block} products at a time. */
  AlignedAccumulation(Shape shape, int block, Signature types) {
    this.shape = shape;
    this.block = block;
    aFormat = types.a().floatFormat();
    bFormat = types.b().floatFormat();
    cFormat = types.c().floatFormat();
    dFormat = types.d().floatFormat();
    sumFormat = cFormat == dFormat ? dFormat : FloatFormat.F32;
  }

  @Override
  public void accumulate(Workspace matrices) {
    int k = shape.k();
    boolean ofBytes = aFormat.width() == Byte.SIZE;
    if (ofBytes) {
      separateHalves(matrices.a, shape.m(), matrices.b, shape.n());
    }
    matrices.left.decode(matrices.a, shape.m() * k, block, aFormat);
    matrices.right.decode(matrices.b, shape.n() * k, block, bFormat);
    int blocks = k / block;
    for (int row = 0, at = 0; row < shape.m(); row++) {
      for (int column = 0; column < shape.n(); column++, at++) {
        double c = cFormat.decode(matrices.sums[at]);
        double sum = ofBytes ? 0 : c;
        for (int i = 0; i < blocks; i++) {
          sum =
              round(add(sum, matrices.left, row * blocks + i, matrices.right, column * blocks + i));
        }
        // Bytes are summed from zero, and C is added by an ordinary instruction.
        double d = ofBytes ? sum + c : sum;
        matrices.sums[at] = dFormat == FloatFormat.F32 ? F32.bits((float) d) : dFormat.encode(d);
      }
    }
  }

  /**
   * Bytes go through the core in two passes: the lower two of each register, then the upper two.
   */
  private void separateHalves(long[] a, int rows, long[] b, int columns) {
    for (int line = 0; line < rows; line++) {
      separateHalves(a, line * shape.k());
    }
    for (int line = 0; line < columns; line++) {
      separateHalves(b, line * shape.k());
    }
  }

  /** Order within a pass does not matter, so exchanging pairs between a line's halves is enough. */
  private void separateHalves(long[] matrix, int start) {
    for (int i = start; i < start + block; i++) {
      if ((i & 2) != 0) {
        long upper = matrix[i];
        matrix[i] = matrix[i + block - 2];
        matrix[i + block - 2] = upper;
      }
    }
  }

  private double add(double sum, Factors a, int aBlock, Factors b, int bBlock) {
    int aStart = aBlock * block;
    int bStart = bBlock * block;
    int exponent =
        Math.max(
            Factors.exponent(sum, sumFormat.minExponent()),
            sumFormat.minExponent() - EXPONENT_MARGIN);
    // Once a sum has grown no product outweighs it, and this search is skipped.
    if (a.blockExponents[aBlock] + b.blockExponents[bBlock] > exponent) {
      for (int i = 0; i < block; i++) {
        exponent = Math.max(exponent, a.exponents[aStart + i] + b.exponents[bStart + i]);
      }
    }
    if (exponent > Double.MAX_EXPONENT) {
      return addNonFinite(sum, a.values, aStart, b.values, bStart);
    }
    double scale = powerOfTwo(FRACTION_BITS - exponent);
    long total = (long) (sum * scale);
    for (int i = 0; i < block; i++) {
      total += (long) (a.values[aStart + i] * b.values[bStart + i] * scale);
    }
    return (double) total * powerOfTwo(exponent - FRACTION_BITS);
  }

  private double addNonFinite(double sum, double[] a, int aStart, double[] b, int bStart) {
    double total = sum;
    for (int i = 0; i < block; i++) {
      total += a[aStart + i] * b[bStart + i];
    }
    return total;
  }

  /** Too large a total is infinite even in f32, and a zero is never negative. */
  private double round(double total) {
    if (sumFormat == FloatFormat.F16) {
      return sumFormat.decode(sumFormat.encode(total)) + 0.0;
    }
    if (Math.abs(total) < Float.MIN_NORMAL) {
      return sumFormat.decode(sumFormat.encode(total, Rounding.TOWARD_ZERO)) + 0.0;
    }
    long singlePrecision = -1L << (FloatFormat.F64.fractionBits() - FloatFormat.F32.fractionBits());
    return (float) F64.value(Double.doubleToRawLongBits(total) & singlePrecision);
  }

  private static double powerOfTwo(int exponent) {
    return F64.value((long) (exponent + Double.MAX_EXPONENT) << 52);
  }
}
