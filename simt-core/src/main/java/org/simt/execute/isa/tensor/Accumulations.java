package org.simt.execute.isa.tensor;

import org.simt.execute.isa.PtxType;
import org.simt.execute.isa.Shape;
import org.simt.execute.isa.arithmetic.FloatFormat;
import org.simt.execute.isa.tensor.FloatAccumulation.Passes;

/** Chooses how {@code wgmma} sums, and has the ways of summing that take only a few lines. */
final class Accumulations {
  private Accumulations() {}

  /**
   * A warp's share of a {@code wgmma}: 16 rows. Single bits are multiplied by {@code .and}.
   *
   * @param shape whose k counts the elements of a sparse A that are not stored
   */
  static Accumulation ofWarpgroup(Shape shape, Signature types, boolean sparse, boolean saturates) {
    if (types.a().isFloat()) {
      return new FloatAccumulation(shape, types, sparse, Passes.ONE);
    }
    return types.a() == PtxType.B1
        ? ofBits(shape, false)
        : new IntegerAccumulation(shape, types, saturates);
  }

  /** Counts the places where two lines of single bits differ, or are both set. */
  static Accumulation ofBits(Shape shape, boolean differing) {
    int words = shape.k() / Integer.SIZE;
    return matrices -> {
      for (int row = 0, at = 0; row < shape.m(); row++) {
        for (int column = 0; column < shape.n(); column++, at++) {
          for (int i = 0; i < words; i++) {
            int a = matrices.a[row * words + i];
            int b = matrices.b[column * words + i];
            matrices.sums[at] += Integer.bitCount(differing ? a ^ b : a & b);
          }
        }
      }
    };
  }

  /**
   * Volta's four 8 by 8 by 4 products, which Hopper computes with single-precision instructions.
   */
  static Accumulation ofQuadPairs(Signature types) {
    FloatFormat cFormat = types.c().floatFormat();
    FloatFormat dFormat = types.d().floatFormat();
    return matrices -> {
      System.arraycopy(matrices.sums, 0, matrices.spare, 0, 4 * 8 * 8);
      for (int at = 0; at < 4 * 8 * 8; at++) {
        int aStart = at / 8 * 4;
        int bStart = (at / 64 * 8 + at % 8) * 4;
        // As recorded: only the sign of a zero differs.
        float sum = dFormat == FloatFormat.F16 ? -0f : 0f;
        for (int i = 0; i < 4; i++) {
          sum += half(matrices.a, aStart + i) * half(matrices.b, bStart + i);
        }
        sum += (float) cFormat.decode(Workspace.element(matrices.spare, at, cFormat.width()));
        Workspace.setElement(matrices.sums, at, dFormat.width(), (int) dFormat.encode(sum));
      }
    };
  }

  private static float half(int[] matrix, int position) {
    return (float) FloatFormat.F16.decode(Workspace.element(matrix, position, Short.SIZE));
  }
}
