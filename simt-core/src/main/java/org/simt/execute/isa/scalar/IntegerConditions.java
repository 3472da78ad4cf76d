package org.simt.execute.isa.scalar;

import static org.simt.execute.warp.Lanes.COUNT;

import org.simt.execute.isa.PtxType;

/**
 * The lane loops for {@code a < b} and {@code a == b} of integers. Each takes its answer from the
 * sign of a difference, so the host has no branch to mispredict, and shifts it in from lane 31
 * down.
 */
final class IntegerConditions {
  private IntegerConditions() {}

  static Condition.Loop loop(boolean less, PtxType type) {
    if (type.bits() == 64) {
      long flip = type.isSigned() ? Long.MIN_VALUE : 0;
      return less
          ? (r, a, b) -> lessWides(r.wide(a), r.wide(b), flip)
          : (r, a, b) -> equalWides(r.wide(a), r.wide(b));
    }
    if (!less) {
      long mask = -1L >>> -type.bits();
      return (r, a, b) -> equalWords(r.word(a), r.word(b), mask);
    }
    if (type == PtxType.S32) {
      return (r, a, b) -> lessSigned(r.word(a), r.word(b));
    }
    long mask = -1L >>> -type.bits();
    int flip = type.isSigned() ? Short.MIN_VALUE : 0;
    return (r, a, b) -> lessUnsigned(r.word(a), r.word(b), flip, mask);
  }

  private static int lessSigned(int[] a, int[] b) {
    int lanes = 0;
    for (int i = COUNT - 1; i >= 0; i--) lanes = 2 * lanes + sign((long) a[i] - b[i]);
    return lanes;
  }

  private static int lessUnsigned(int[] a, int[] b, int flip, long mask) {
    int lanes = 0;
    for (int i = COUNT - 1; i >= 0; i--)
      lanes = 2 * lanes + sign(((a[i] ^ flip) & mask) - ((b[i] ^ flip) & mask));
    return lanes;
  }

  private static int equalWords(int[] a, int[] b, long mask) {
    int lanes = 0;
    for (int i = COUNT - 1; i >= 0; i--) lanes = 2 * lanes + sign(((a[i] ^ b[i]) & mask) - 1);
    return lanes;
  }

  private static int lessWides(long[] a, long[] b, long flip) {
    int lanes = 0;
    for (int i = COUNT - 1; i >= 0; i--) {
      // Where the top bits differ they decide; where they agree the difference cannot overflow.
      long differing = a[i] ^ b[i];
      lanes = 2 * lanes + sign((differing & (b[i] ^ flip)) | (~differing & (a[i] - b[i])));
    }
    return lanes;
  }

  private static int equalWides(long[] a, long[] b) {
    int lanes = 0;
    for (int i = COUNT - 1; i >= 0; i--) {
      long differing = a[i] ^ b[i];
      lanes = 2 * lanes + sign(~differing & (differing - 1));
    }
    return lanes;
  }

  private static int sign(long value) {
    return (int) (value >>> 63);
  }
}
