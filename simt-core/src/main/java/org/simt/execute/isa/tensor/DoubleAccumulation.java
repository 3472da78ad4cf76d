package org.simt.execute.isa.tensor;

import org.simt.execute.isa.Shape;
import org.simt.execute.isa.arithmetic.F64;
import org.simt.execute.isa.arithmetic.Rounding;

/** A product of doubles: a chain of fused multiply-adds, in the order of k. */
record DoubleAccumulation(Shape shape, Rounding rounding) implements Accumulation {
  @Override
  public void accumulate(Workspace matrices) {
    Factors a = decode(matrices.a, shape.m(), matrices.left.release());
    Factors b = decode(matrices.b, shape.n(), matrices.right.release());
    double[] totals = matrices.totals;
    for (int column = 0; column < shape.n(); column++) {
      for (int row = 0; row < shape.m(); row++) {
        totals[row] = value(matrices.sums, row * shape.n() + column);
      }
      for (int run = 0; run < shape.k() / Factors.RUN; run++) {
        b.addProducts(column, run, a, shape.m(), totals);
      }
      for (int row = 0; row < shape.m(); row++) {
        // The host has only one rounding, and chooses its own NaN.
        long sum =
            rounding == Rounding.NEAREST_EVEN && !Double.isNaN(totals[row])
                ? Double.doubleToRawLongBits(totals[row])
                : stepByStep(matrices, row, column);
        Workspace.setWideElement(matrices.sums, row * shape.n() + column, sum);
      }
    }
  }

  private Factors decode(int[] matrix, int lines, Factors factors) {
    for (int line = 0, at = 0; line < lines; line++) {
      for (int run = 0; run < shape.k() / Factors.RUN; run++, at += Factors.RUN) {
        factors.setRun(
            line,
            run,
            value(matrix, at),
            value(matrix, at + 1),
            value(matrix, at + 2),
            value(matrix, at + 3));
      }
    }
    return factors;
  }

  private static double value(int[] matrix, int position) {
    return F64.value(Workspace.wideElement(matrix, position));
  }

  private long stepByStep(Workspace matrices, int row, int column) {
    long sum = Workspace.wideElement(matrices.sums, row * shape.n() + column);
    for (int i = 0; i < shape.k(); i++) {
      long a = Workspace.wideElement(matrices.a, row * shape.k() + i);
      long b = Workspace.wideElement(matrices.b, column * shape.k() + i);
      sum = F64.fma(a, b, sum, rounding);
    }
    return sum;
  }
}
