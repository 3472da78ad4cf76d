package org.simt.execute.texture;

import org.simt.execute.texture.TexelFormat.Channel;

/**
 * What the bits of a channel mean, and the precision in which they are filtered. Between memory and
 * a result a channel is a <i>value</i>: an extended integer, or the bits of a float.
 */
enum Encoding {
  INTEGER(0),
  UNORM8(0xff),
  SNORM8(0x7f),
  UNORM16(0xffff),
  SNORM16(0x7fff),
  /** Its value is the byte, and its sums are rounded as those of halves are. */
  SRGB(0xff),
  HALF(0),
  SINGLE(0);

  private static final int HALF_PRECISION = 11;
  private static final int SINGLE_PRECISION = 24;
  private static final int HALF_LEAST_EXPONENT = -14;
  private static final float HALF_MAX = 65504;
  private static final int SINGLE_NAN = 0x7fff_ffff;
  private static final int HALF_NAN = 0x7fff_e000;

  /** The bits that the filter, and the conversion of a border, keep beyond a texel's own. */
  private static final int GUARD_BITS = 4;

  /** The integer that stands for 1. */
  private final int one;

  Encoding(int one) {
    this.one = one;
  }

  static Encoding of(Channel type, boolean normalizedRead, boolean srgb) {
    return switch (type) {
      case F32 -> SINGLE;
      case F16 -> HALF;
      case U32, S32 -> INTEGER;
      case U8 -> !normalizedRead ? INTEGER : srgb ? SRGB : UNORM8;
      case S8 -> normalizedRead ? SNORM8 : INTEGER;
      case U16 -> normalizedRead ? UNORM16 : INTEGER;
      case S16 -> normalizedRead ? SNORM16 : INTEGER;
    };
  }

  /** Whether it is filtered as floats. */
  boolean isFloat() {
    return this == SINGLE || this == HALF || this == SRGB;
  }

  /** The bits to which the filter cuts its texels, below the top of the largest. */
  int alignedBits() {
    return (this == SINGLE ? SINGLE_PRECISION : HALF_PRECISION) + GUARD_BITS;
  }

  /** Turns a row of extended channels into values. */
  void decode(int[] row) {
    if (this == HALF) {
      for (int lane = 0; lane < row.length; lane++) {
        row[lane] = widen(row[lane]);
      }
    }
  }

  /** The result for a value that is not filtered. */
  int exact(int value) {
    if (this == SRGB) {
      return bits(Srgb.linear(value) * Srgb.UNIT);
    }
    return one == 0 ? value : fraction(value, one);
  }

  /** The result for a sum of integers times their weights, which has 16 bits. */
  int ofSum(int sum) {
    int rounded = (sum + Axis.ONE / 2) >> Axis.FRACTION_BITS;
    return switch (this) {
      case UNORM8 -> fraction(sum + rounded, UNORM16.one);
      // The hardware's sum / 127, from two terms of its series.
      case SNORM8 -> fraction(sum + ((sum + (sum >> 12 << 4) + 64) >> 7), SNORM16.one);
      case UNORM16, SNORM16 -> fraction(rounded, one);
      case INTEGER, SRGB, HALF, SINGLE -> rounded;
    };
  }

  /** The result for a filtered float, which is rounded to the texel's precision, ties away. */
  int ofSum(double sum) {
    if (Double.isNaN(sum)) {
      return this == SINGLE ? SINGLE_NAN : HALF_NAN;
    }
    if (this != SINGLE && Math.getExponent(sum) < HALF_LEAST_EXPONENT) {
      return bits((float) Math.copySign(Math.floor(Math.abs(sum) * 0x1p24 + 0.5) * 0x1p-24, sum));
    }
    long unit = 1L << (53 - (this == SINGLE ? SINGLE_PRECISION : HALF_PRECISION));
    double rounded = Double.longBitsToDouble((Double.doubleToRawLongBits(sum) + unit / 2) & -unit);
    return bits((float) (Math.abs(rounded) < Float.MIN_NORMAL ? rounded * 0 : rounded));
  }

  /** The value of a border's channel, which is first cut to what a texel could hold. */
  int border(int given, Channel type) {
    float colour = Float.intBitsToFloat(given);
    int unused = Integer.SIZE - Byte.SIZE * type.bytes();
    return switch (this) {
      case SINGLE -> given;
      case INTEGER ->
          type.isSignedInteger() ? given << unused >> unused : given << unused >>> unused;
      case HALF -> bits(cutToHalf(colour));
      case SRGB -> quantize(Srgb.encode(colour), 0);
      case UNORM8, UNORM16 -> quantize(colour, 0);
      case SNORM8, SNORM16 -> quantize(colour, -1);
    };
  }

  private int quantize(double colour, int least) {
    double steps = (one + 1) << GUARD_BITS;
    double cut = (long) (Math.max(least, Math.min(colour, 1)) * steps) / steps;
    return (int) Math.copySign(Math.ceil(Math.abs(cut) * one - 0.5), cut);
  }

  private static float cutToHalf(float value) {
    if (!Float.isFinite(value)) {
      return value;
    }
    float size = Math.min(Math.abs(value), HALF_MAX);
    int last = Math.max(Math.getExponent(size), HALF_LEAST_EXPONENT) - (HALF_PRECISION - 1);
    return Math.copySign(Math.scalb((float) (int) Math.scalb(size, -last), last), value);
  }

  private static int widen(int half) {
    int sign = (half & 0x8000) << 16;
    int rest = (half & 0x7fff) << (SINGLE_PRECISION - HALF_PRECISION);
    boolean finite = (half & 0x7c00) != 0x7c00;
    if ((half & 0x7c00) == 0) {
      return sign | bits((half & 0x3ff) * 0x1p-24f);
    }
    return sign | (finite ? rest + ((127 - 15) << 23) : rest | 0x7f80_0000);
  }

  private static int fraction(int value, int one) {
    return bits(Math.max(value, -one) / (float) one);
  }

  private static int bits(float value) {
    return Float.floatToRawIntBits(value);
  }
}
