package org.simt.execute.isa.arithmetic;

/**
 * A binary floating-point format. A value travels as its bits in the low end of a {@code long};
 * higher bits of an argument are ignored, and those of a result are zero.
 */
public enum FloatFormat {
  /** Has no infinity: its top exponent holds numbers, and one NaN of each sign. */
  E4M3(4, 3),
  E5M2(5, 2),
  F16(5, 10),
  BF16(8, 7),
  /** The 19 bits alone. A register holds them at its top. */
  TF32(8, 10),
  F32(8, 23),
  F64(11, 52);

  private static final int DOUBLE_FRACTION_BITS = 52;
  private static final long DOUBLE_IMPLICIT_BIT = 1L << DOUBLE_FRACTION_BITS;
  private static final int DOUBLE_BIAS = 1023;

  private final int width;
  private final int fractionBits;
  private final int bias;
  private final long sign;
  private final long largest;
  private final double leastValue;

  FloatFormat(int exponentBits, int fractionBits) {
    this.width = 1 + exponentBits + fractionBits;
    this.fractionBits = fractionBits;
    this.bias = (1 << (exponentBits - 1)) - 1;
    this.sign = 1L << (width - 1);
    long notFinite = exponentBits == 4 ? 1 : 1L << fractionBits;
    this.largest = sign - 1 - notFinite;
    this.leastValue = Math.scalb(1.0, 1 - bias - fractionBits);
  }

  /** The bits that a value occupies. */
  public int width() {
    return width;
  }

  /** The bits after the binary point. */
  public int fractionBits() {
    return fractionBits;
  }

  /** The exponent of the least normal number. */
  public int minExponent() {
    return 1 - bias;
  }

  /** The sign bit. */
  public long sign() {
    return sign;
  }

  /** The bits of 1.0. */
  public long one() {
    return (long) bias << fractionBits;
  }

  /** The NaN that the hardware produces in every format but f64: all ones after the sign. */
  public long canonicalNaN() {
    return sign - 1;
  }

  /** The bits without their sign. */
  public long magnitude(long bits) {
    return bits & (sign - 1);
  }

  /** Whether the bits are a NaN. */
  public boolean isNaN(long bits) {
    return magnitude(bits) > (this == E4M3 ? largest : largest + 1);
  }

  /** Whether the bits are neither a NaN nor an infinity. */
  public boolean isFinite(long bits) {
    return magnitude(bits) <= largest;
  }

  /** Whether the bits are a nonzero number below the least normal one. */
  public boolean isSubnormal(long bits) {
    return magnitude(bits) != 0 && magnitude(bits) >>> fractionBits == 0;
  }

  /** Replaces a subnormal by the zero of its sign, as {@code .ftz} does to an input. */
  public long flush(long bits) {
    return (bits & sign) | (magnitude(bits) >>> fractionBits == 0 ? 0 : magnitude(bits));
  }

  /** Clamps to [+0, 1] and turns a NaN into +0, as {@code .sat} does. */
  public long saturate(long bits) {
    return (bits & sign) != 0 || isNaN(bits) ? 0 : Math.min(magnitude(bits), one());
  }

  /** Clamps to +0 from below and makes a NaN canonical, as {@code .relu} does. */
  public long relu(long bits) {
    if (isNaN(bits)) {
      return canonicalNaN();
    }
    return (bits & sign) != 0 ? 0 : magnitude(bits);
  }

  /** The exact value of the bits. A NaN loses its payload. */
  public double decode(long bits) {
    if (this == F64) {
      return Double.longBitsToDouble(bits);
    }
    long magnitude = magnitude(bits);
    double size;
    if (magnitude > largest) {
      size = isNaN(bits) ? Double.NaN : Double.POSITIVE_INFINITY;
    } else if (magnitude >>> fractionBits == 0) {
      size = (double) magnitude * leastValue;
    } else {
      long rebias = (long) (DOUBLE_BIAS - bias) << DOUBLE_FRACTION_BITS;
      size = Double.longBitsToDouble((magnitude << (DOUBLE_FRACTION_BITS - fractionBits)) + rebias);
    }
    return Double.longBitsToDouble(
        Double.doubleToRawLongBits(size) | ((bits & sign) << (Long.SIZE - width)));
  }

  /** The nearest value of this format, ties to even. */
  public long encode(double value) {
    return encode(value, Rounding.NEAREST_EVEN);
  }

  /** Rounds once to this format. Every NaN becomes the canonical one. */
  public long encode(double value, Rounding rounding) {
    if (Double.isNaN(value)) {
      return canonicalNaN();
    }
    long bits = Double.doubleToRawLongBits(value);
    if (this == F64) {
      return bits;
    }
    boolean negative = bits < 0;
    long magnitude = value == 0 ? 0 : roundedMagnitude(value, rounding, minExponent());
    if (magnitude > largest) {
      boolean infinite = Double.isInfinite(value) || rounding.overflowsToInfinity(negative);
      magnitude = Math.min(infinite ? largest + 1 : largest, sign - 1);
    }
    return (bits >> (Long.SIZE - 1) & sign) | magnitude;
  }

  /**
   * Rounds as {@code .ftz} does. The hardware rounds as if the exponent had no lower bound, and
   * flushes what is then below the least normal number.
   */
  public long encodeFlushing(double value, Rounding rounding) {
    long bits = encode(value, rounding);
    long leastNormal = 1L << fractionBits;
    if (magnitude(bits) == leastNormal
        && roundedMagnitude(value, rounding, minExponent() - 1) < 2 * leastNormal) {
      return bits & sign;
    }
    return flush(bits);
  }

  /** Rounds as {@code .satfinite} does: whatever is too large becomes the largest number. */
  public long encodeFinite(double value, Rounding rounding) {
    long bits = encode(value, rounding);
    return Double.isNaN(value) || isFinite(bits) ? bits : (bits & sign) | largest;
  }

  /** Moves a NaN of another format into this one: quiet, with its sign and leading payload. */
  public long carryNaN(FloatFormat from, long bits) {
    long payload = bits << (Long.SIZE - from.fractionBits) >>> (Long.SIZE - fractionBits);
    long quiet = (largest + 1) | (1L << (fractionBits - 1));
    return ((bits & from.sign) != 0 ? sign : 0) | quiet | payload;
  }

  /** Encodes the size of a nonzero value with no upper bound, and subnormals below an exponent. */
  private long roundedMagnitude(double value, Rounding rounding, int leastExponent) {
    long bits = Double.doubleToRawLongBits(value);
    long significand = (bits & (DOUBLE_IMPLICIT_BIT - 1)) | DOUBLE_IMPLICIT_BIT;
    int aboveLeast = Math.getExponent(value) - leastExponent;
    int excess = DOUBLE_FRACTION_BITS - fractionBits + Math.max(0, -aboveLeast);
    // The implicit bit, and any carry out of the fraction, add themselves to the exponent field.
    return ((long) Math.max(0, aboveLeast) << fractionBits)
        + rounding.dropBits(significand, Math.min(excess, Long.SIZE - 1), bits < 0);
  }
}
