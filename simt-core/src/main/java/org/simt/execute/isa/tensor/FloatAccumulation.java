package org.simt.execute.isa.tensor;

import java.util.Arrays;
import org.simt.execute.isa.PtxType;
import org.simt.execute.isa.Shape;
import org.simt.execute.isa.arithmetic.F32;
import org.simt.execute.isa.arithmetic.FloatFormat;

/**
 * A product of f16, bf16, tf32 or 8-bit floats: the tensor core's {@link AlignedSum}, and what the
 * instructions around it do.
 */
final class FloatAccumulation implements Accumulation {
  /** How a line's products are shared among passes of the tensor core. */
  enum Passes {
    ONE,
    /** The first half of the line, and then the second. */
    HALVES,
    /**
     * Bytes are converted to f16, and summed from zero: the lower two of each of A's registers, and
     * then the upper two. An ordinary instruction adds C.
     */
    WIDENED
  }

  private static final int[] E4M3_AS_F16 = asHalves(FloatFormat.E4M3);
  private static final int[] E5M2_AS_F16 = asHalves(FloatFormat.E5M2);

  private final Shape shape;
  private final Signature types;
  private final boolean sparse;
  private final Passes passes;
  private final int lineWords;
  private final FloatFormat cFormat;
  private final FloatFormat dFormat;

  /** What the core sums in. If C and D differ in type, other instructions convert them. */
  private final FloatFormat sumFormat;

  private final AlignedSum core;

  FloatAccumulation(Shape shape, Signature types, boolean sparse, Passes passes) {
    this.shape = shape;
    this.types = types;
    this.sparse = sparse;
    this.passes = passes;
    lineWords = shape.k() / Layout.runOf(types.a());
    cFormat = types.c().floatFormat();
    dFormat = types.d().floatFormat();
    sumFormat = cFormat == dFormat ? dFormat : FloatFormat.F32;
    boolean widened = passes == Passes.WIDENED;
    core =
        new AlignedSum(
            shape.m(),
            shape.n(),
            passes == Passes.HALVES ? lineWords / 2 : lineWords,
            widened ? FloatFormat.F16 : types.a().floatFormat(),
            widened ? FloatFormat.F16 : types.b().floatFormat(),
            sumFormat,
            sparse);
  }

  private static int[] asHalves(FloatFormat format) {
    int[] halves = new int[1 << Byte.SIZE];
    Arrays.setAll(halves, bits -> (int) FloatFormat.F16.encode(format.decode(bits)));
    return halves;
  }

  @Override
  public void accumulate(Workspace matrices) {
    int count = shape.m() * shape.n();
    if (passes == Passes.WIDENED) {
      Arrays.fill(matrices.spare, 0, count, 0);
      multiply(matrices, matrices.spare);
      addToC(matrices.spare, matrices.sums, count);
      return;
    }
    int[] sums = matrices.sums;
    if (cFormat == FloatFormat.F16) {
      // From the end, so that nothing is overwritten before it has moved.
      for (int at = count - 1; at >= 0; at--) {
        sums[at] = single(Workspace.element(sums, at, Short.SIZE));
      }
    }
    multiply(matrices, sums);
    if (dFormat == FloatFormat.F16) {
      for (int word = 0; word < count / 2; word++) {
        sums[word] = half(sums[2 * word]) | half(sums[2 * word + 1]) << Short.SIZE;
      }
    }
  }

  private static int single(int half) {
    return Float.floatToRawIntBits((float) FloatFormat.F16.decode(half));
  }

  private int half(int sum) {
    return sumFormat == FloatFormat.F16 ? sum : (int) FloatFormat.F16.encode(F32.value(sum));
  }

  private void addToC(int[] totals, int[] sums, int count) {
    for (int at = 0; at < count; at++) {
      if (sumFormat == FloatFormat.F32) {
        sums[at] = F32.bits(F32.value(totals[at]) + F32.value(sums[at]));
      } else {
        double c = sumFormat.decode(Workspace.element(sums, at, Short.SIZE));
        long d = sumFormat.encode(sumFormat.decode(totals[at]) + c);
        Workspace.setElement(sums, at, Short.SIZE, (int) d);
      }
    }
  }

  private void multiply(Workspace matrices, int[] sums) {
    if (passes == Passes.ONE) {
      core.add(matrices.a, matrices.b, matrices.stored, sums, matrices);
      return;
    }
    pass(0, matrices, sums);
    for (int at = 0; sumFormat == FloatFormat.F16 && at < shape.m() * shape.n(); at++) {
      sums[at] = single(sums[at]);
    }
    pass(1, matrices, sums);
  }

  private void pass(int pass, Workspace matrices, int[] sums) {
    if (passes == Passes.HALVES) {
      halve(matrices.a, shape.m(), pass, matrices.passA);
      halve(matrices.b, shape.n(), pass, matrices.passB);
    } else {
      widen(matrices.a, shape.m(), types.a(), pass, matrices.passA);
      widen(matrices.b, shape.n(), types.b(), pass, matrices.passB);
    }
    for (int row = 0; sparse && row < shape.m(); row++) {
      matrices.passStored[row] = alternateGroups(matrices.stored[row] >>> (4 * pass));
    }
    core.add(matrices.passA, matrices.passB, matrices.passStored, sums, matrices);
  }

  private static long alternateGroups(long stored) {
    long chosen = 0;
    for (int group = 0; group < 8; group++) {
      chosen |= (stored >>> (8 * group) & 0xf) << (4 * group);
    }
    return chosen;
  }

  private void halve(int[] matrix, int lines, int pass, int[] half) {
    int words = lineWords / 2;
    for (int line = 0; line < lines; line++) {
      System.arraycopy(matrix, line * lineWords + pass * words, half, line * words, words);
    }
  }

  /** Two bytes that are stored of a sparse A stand for four. */
  private void widen(int[] matrix, int lines, PtxType type, int pass, int[] widened) {
    int[] halves = type == PtxType.E4M3 ? E4M3_AS_F16 : E5M2_AS_F16;
    for (int word = 0; word < lines * lineWords; word++) {
      int pair =
          sparse
              ? matrix[(word & -2) + pass] >>> (word * Short.SIZE)
              : matrix[word] >>> (pass * Short.SIZE);
      widened[word] = halves[pair & 0xff] | halves[pair >>> Byte.SIZE & 0xff] << Short.SIZE;
    }
  }
}
