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
 * f16. When {@code wgmma} multiplies 8-bit floats, both cuts are to 13 bits.
 */
final class AlignedAccumulation implements Accumulation {
  /** The adder's exponent stops this far below the least normal number of the result. */
  private static final int EXPONENT_MARGIN = 7;

  private final Shape shape;
  private final boolean sparse;
  private final int stored;
  private final int block;
  private final boolean widened;
  private final int termBits;
  private final int totalBits;
  private final FloatFormat aFormat;
  private final FloatFormat bFormat;
  private final FloatFormat cFormat;
  private final FloatFormat dFormat;

  /** What the core sums in. If C and D differ in type, other instructions convert them. */
  private final FloatFormat sumFormat;

  /** Sums a row's products in {@code passes} blocks. */
  AlignedAccumulation(Shape shape, Signature types, boolean sparse, int passes) {
    this.shape = shape;
    this.sparse = sparse;
    stored = sparse ? shape.k() / 2 : shape.k();
    block = stored / passes;
    aFormat = types.a().floatFormat();
    bFormat = types.b().floatFormat();
    cFormat = types.c().floatFormat();
    dFormat = types.d().floatFormat();
    sumFormat = cFormat == dFormat ? dFormat : FloatFormat.F32;
    boolean ofBytes = aFormat.width() == Byte.SIZE;
    widened = ofBytes && passes > 1;
    termBits = ofBytes && !widened ? 13 : 25;
    totalBits = Math.min(termBits, FloatFormat.F32.fractionBits());
  }

  @Override
  public void accumulate(Workspace matrices) {
    matrices.left.decode(matrices.a, shape.m() * stored, aFormat, least(aFormat));
    matrices.right.decode(matrices.b, shape.n() * shape.k(), bFormat, least(bFormat));
    int count = shape.m() * shape.n();
    System.arraycopy(matrices.sums, 0, matrices.spare, 0, count);
    for (int at = 0; at < count; at++) {
      double c = cFormat.decode(Workspace.element(matrices.spare, at, cFormat.width()));
      double sum = widened ? 0 : c;
      for (int pass = 0; pass < stored / block; pass++) {
        sum = round(add(sum, matrices, at / shape.n(), at % shape.n(), pass));
      }
      // Bytes are summed from zero, and C is added by an ordinary instruction.
      double d = widened ? sum + c : sum;
      int bits = dFormat == FloatFormat.F32 ? F32.bits((float) d) : (int) dFormat.encode(d);
      Workspace.setElement(matrices.sums, at, dFormat.width(), bits);
    }
  }

  private int least(FloatFormat format) {
    return (widened ? FloatFormat.F16 : format).minExponent();
  }

  private double add(double sum, Workspace matrices, int row, int column, int pass) {
    Factors a = matrices.left;
    Factors b = matrices.right;
    int exponent =
        Math.max(
            Factors.exponent(sum, sumFormat.minExponent()),
            sumFormat.minExponent() - EXPONENT_MARGIN);
    double plain = sum;
    for (int i = 0; i < block; i++) {
      int left = row * stored + place(pass, i);
      int right = column * shape.k() + (sparse ? matrices.places[left] : place(pass, i));
      exponent = Math.max(exponent, a.exponents[left] + b.exponents[right]);
      plain += a.values[left] * b.values[right];
    }
    if (exponent > Double.MAX_EXPONENT) {
      return plain;
    }
    double scale = powerOfTwo(termBits - exponent);
    long total = (long) (sum * scale);
    for (int i = 0; i < block; i++) {
      int left = row * stored + place(pass, i);
      int right = column * shape.k() + (sparse ? matrices.places[left] : place(pass, i));
      total += (long) (a.values[left] * b.values[right] * scale);
    }
    return (double) total * powerOfTwo(exponent - termBits);
  }

  /** Widened bytes go in two passes: the lower two of each register, then the upper two. */
  private int place(int pass, int i) {
    return widened ? i / 2 * 4 + pass * 2 + i % 2 : pass * block + i;
  }

  /** Too large a total is infinite even in f32, and a zero is never negative. */
  private double round(double total) {
    if (sumFormat == FloatFormat.F16) {
      return sumFormat.decode(sumFormat.encode(total)) + 0.0;
    }
    long kept = -1L << (FloatFormat.F64.fractionBits() - totalBits);
    double cut = F64.value(Double.doubleToRawLongBits(total) & kept);
    if (Math.abs(total) < Float.MIN_NORMAL) {
      return sumFormat.decode(sumFormat.encode(cut, Rounding.TOWARD_ZERO)) + 0.0;
    }
    return (float) cut;
  }

  private static double powerOfTwo(int exponent) {
    return F64.value((long) (exponent + Double.MAX_EXPONENT) << 52);
  }
}
