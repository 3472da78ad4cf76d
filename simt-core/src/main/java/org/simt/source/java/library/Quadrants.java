package org.simt.source.java.library;

import static org.simt.source.java.library.Pairs.add;
import static org.simt.source.java.library.Pairs.multiply;
import static org.simt.source.java.library.Pairs.pair;
import static org.simt.source.java.library.Pairs.product;
import static org.simt.source.java.library.Pairs.sum;

/** Takes whole right angles out of an angle of any size, and loses no precision in doing so. */
final class Quadrants {
  static final double RIGHT_ANGLE = Math.PI / 2;
  static final double RIGHT_ANGLE_LOW = 0x1.1a62633145c07p-54;
  private static final double RIGHT_ANGLE_LOWEST = -0x1.f1976b7ed8fbcp-110;

  /** Up to here, three doubles hold enough of pi. */
  private static final double LARGEST_PLAIN_ANGLE = 0x1p28;

  private static final long LOW_WORD = 0xffff_ffffL;

  /** 2 / pi in binary. The point comes after the first element. */
  private static final long[] TWO_OVER_PI = {
    0,
    0xa2f9836e4e441529L,
    0xfc2757d1f534ddc0L,
    0xdb6295993c439041L,
    0xfe5163abdebbc561L,
    0xb7246e3a424dd2e0L,
    0x06492eea09d1921cL,
    0xfe1deb1cb129a73eL,
    0xe88235f52ebb4484L,
    0xe99c7026b45f7e41L,
    0x3991d639835339f4L,
    0x9c845f8bbdf9283bL,
    0x1ff897ffde05980fL,
    0xef2f118b5a0a6d1fL,
    0x6d367ecf27cb09b7L,
    0x4f463f669e5fea2dL,
    0x7527bac7ebe5f17bL,
    0x3d0739f78a5292eaL,
    0x6bfb5fb11f8d5d08L,
    0x56033046fc7b6babL
  };

  private Quadrants() {}

  /** Returns the nearest number of right angles, modulo 4, and puts what is left in a pair. */
  static int reduce(double x, double[] left) {
    if (Math.abs(x) > LARGEST_PLAIN_ANGLE && Double.isFinite(x)) {
      return reduceHuge(x, left);
    }
    double count = Math.rint(x * (1 / RIGHT_ANGLE));
    double[] rough = pair(Math.fma(-count, RIGHT_ANGLE, x), -count * RIGHT_ANGLE_LOWEST);
    set(left, add(rough, product(-count, RIGHT_ANGLE_LOW)));
    return (int) count;
  }

  /** Multiplies by only those bits of 2 / pi that give neither whole turns nor too little. */
  private static int reduceHuge(double x, double[] left) {
    long digits = (long) (Floats.significand(x) * 0x1p52);
    int firstBit = Long.SIZE + Math.getExponent(x) - 52 - 2;
    long middle = bitsFrom(firstBit + Long.SIZE);
    long carried = Instructions.unsignedMultiplyHigh(digits, bitsFrom(firstBit + 2 * Long.SIZE));
    long low = digits * middle + carried;
    long turn =
        digits * bitsFrom(firstBit)
            + Instructions.unsignedMultiplyHigh(digits, middle)
            + (Long.compareUnsigned(low, carried) < 0 ? 1 : 0);
    long upper = (turn << 2) | (low >>> 62);
    long lower = low << 2;
    double[] share =
        add(
            sum((double) (upper >> 32) * 0x1p-32, (double) (upper & LOW_WORD) * 0x1p-64),
            sum((double) (lower >>> 32) * 0x1p-96, (double) (lower & LOW_WORD) * 0x1p-128));
    double sign = Math.copySign(1, x);
    set(left, multiply(share, pair(sign * RIGHT_ANGLE, sign * RIGHT_ANGLE_LOW)));
    return ((int) sign) * (int) ((turn + (1L << 61)) >>> 62);
  }

  private static long bitsFrom(int bit) {
    int word = bit >>> 6;
    return (TWO_OVER_PI[word] << bit) | (TWO_OVER_PI[word + 1] >>> 1 >>> ~bit);
  }

  private static void set(double[] target, double[] value) {
    target[0] = value[0];
    target[1] = value[1];
  }
}
