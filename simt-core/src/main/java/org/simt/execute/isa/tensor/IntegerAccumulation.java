package org.simt.execute.isa.tensor;

import java.util.Arrays;
import org.simt.execute.isa.PtxType;
import org.simt.execute.isa.Shape;
import org.simt.execute.isa.arithmetic.IntegerFormat;

/**
 * A product of 8-bit or 4-bit integers. It is exact, in doubles too; the total wraps, or with
 * {@code .satfinite} is clamped.
 */
record IntegerAccumulation(Shape shape, Signature types, boolean saturates)
    implements Accumulation {
  @Override
  public void accumulate(Workspace matrices) {
    Factors a = decode(matrices.a, shape.m(), types.a(), matrices.left.release());
    Factors b = decode(matrices.b, shape.n(), types.b(), matrices.right.release());
    boolean down = shape.m() > shape.n();
    Factors few = down ? b : a;
    Factors many = down ? a : b;
    int count = Math.max(shape.m(), shape.n());
    int step = down ? shape.n() : 1;
    double[] totals = matrices.totals;
    int[] sums = matrices.sums;
    for (int line = 0; line < Math.min(shape.m(), shape.n()); line++) {
      Arrays.fill(totals, 0, count, 0);
      for (int run = 0; run < shape.k() / Factors.RUN; run++) {
        few.addProducts(line, run, many, count, totals);
      }
      for (int i = 0, at = down ? line : line * count; i < count; i++, at += step) {
        long sum = sums[at] + (long) totals[i];
        sums[at] = (int) (saturates ? IntegerFormat.S32.clamp(sum) : sum);
      }
    }
  }

  private Factors decode(int[] matrix, int lines, PtxType type, Factors factors) {
    int bits = type.bits();
    int mask = type.isSigned() ? -1 : (1 << bits) - 1;
    int runs = shape.k() / Factors.RUN;
    for (int run = 0; run < runs; run++) {
      for (int line = 0; line < lines; line++) {
        int four = Workspace.element(matrix, line * runs + run, Factors.RUN * bits);
        factors.setRun(
            line,
            run,
            four << -bits >> -bits & mask,
            four << (-2 * bits) >> -bits & mask,
            four << (-3 * bits) >> -bits & mask,
            four << (-4 * bits) >> -bits & mask);
      }
    }
    return factors;
  }
}
