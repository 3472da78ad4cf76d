package org.simt.execute.isa.tensor;

import org.simt.execute.isa.PtxType;
import org.simt.execute.isa.Shape;
import org.simt.execute.isa.arithmetic.F64;
import org.simt.execute.isa.arithmetic.FloatFormat;
import org.simt.execute.isa.arithmetic.IntegerFormat;
import org.simt.execute.isa.arithmetic.Rounding;

/** The ways of summing a product, other than the tensor core's {@link AlignedAccumulation}. */
final class Accumulations {
  private Accumulations() {}

  /** Exact; the total wraps, or with {@code .satfinite} is clamped. */
  static Accumulation ofIntegers(Shape shape, Signature types, boolean saturates) {
    int k = shape.k();
    return matrices -> {
      extend(matrices.a, shape.m() * k, types.a());
      extend(matrices.b, shape.n() * k, types.b());
      for (int at = 0; at < shape.m() * shape.n(); at++) {
        int aStart = at / shape.n() * k;
        int bStart = at % shape.n() * k;
        long sum = (int) matrices.sums[at];
        for (int i = 0; i < k; i++) {
          sum += matrices.a[aStart + i] * matrices.b[bStart + i];
        }
        matrices.sums[at] = saturates ? IntegerFormat.S32.clamp(sum) : sum;
      }
    };
  }

  private static void extend(long[] elements, int count, PtxType type) {
    int unused = Long.SIZE - type.bits();
    long mask = type.isSigned() ? -1 : -1L >>> unused;
    for (int i = 0; i < count; i++) {
      elements[i] = (elements[i] << unused >> unused) & mask;
    }
  }

  /** Counts the places where two lines of single bits differ, or are both set. */
  static Accumulation ofBits(Shape shape, boolean differing) {
    int k = shape.k();
    return matrices -> {
      for (int at = 0; at < shape.m() * shape.n(); at++) {
        int aStart = at / shape.n() * k;
        int bStart = at % shape.n() * k;
        for (int i = 0; i < k; i++) {
          long a = matrices.a[aStart + i];
          long b = matrices.b[bStart + i];
          matrices.sums[at] += (differing ? a ^ b : a & b) & 1;
        }
      }
    };
  }

  /** A chain of fused multiply-adds, in the order of k. */
  static Accumulation ofDoubles(Shape shape, Rounding rounding) {
    int k = shape.k();
    return matrices -> {
      for (int at = 0; at < shape.m() * shape.n(); at++) {
        int aStart = at / shape.n() * k;
        int bStart = at % shape.n() * k;
        long sum = matrices.sums[at];
        for (int i = 0; i < k; i++) {
          long a = matrices.a[aStart + i];
          long b = matrices.b[bStart + i];
          sum =
              rounding == Rounding.NEAREST_EVEN ? F64.fma(a, b, sum) : F64.fma(a, b, sum, rounding);
        }
        matrices.sums[at] = sum;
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
      for (int at = 0; at < 4 * 8 * 8; at++) {
        int aStart = at / 8 * 4;
        int bStart = (at / 64 * 8 + at % 8) * 4;
        float sum =
            dFormat == FloatFormat.F16 ? -0f : 0f; // as recorded: only the sign of a zero differs
        for (int i = 0; i < 4; i++) {
          sum +=
              (float)
                  (FloatFormat.F16.decode(matrices.a[aStart + i])
                      * FloatFormat.F16.decode(matrices.b[bStart + i]));
        }
        matrices.sums[at] = dFormat.encode(sum + (float) cFormat.decode(matrices.sums[at]));
      }
    };
  }
}
