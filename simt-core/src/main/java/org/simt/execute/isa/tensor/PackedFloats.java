package org.simt.execute.isa.tensor;

import org.simt.execute.isa.arithmetic.F64;
import org.simt.execute.isa.arithmetic.FloatFormat;

/**
 * The elements of one format that fill a {@code long}, each in a field of its own. The methods work
 * on all the fields at once.
 */
final class PackedFloats {
  /** What {@link #least} gives if every element is zero. */
  static final int ONLY_ZEROS = 10_000;

  /** Elements within so many bits of their format's least are not worth a search for theirs. */
  private static final int SHORT_RANGE = 30;

  final FloatFormat format;

  /** The size of a field. */
  final int bits;

  /** What marks the exponent of a number that is not zero: see {@link #exponents}. */
  final int present;

  /** See {@link #unscaled}. */
  final double scale;

  private final long tops;
  private final long magnitudes;
  private final long exponentMask;
  private final int exponentBits;

  /** The bits of a double that an element fills, when its exponent is at the end of a double's. */
  private final long inDouble;

  private PackedFloats(FloatFormat format, int bits) {
    this.format = format;
    this.bits = bits;
    exponentBits = format.width() - 1 - format.fractionBits();
    present = 1 << Math.min(bits - 3, 12);
    scale = Math.scalb(1.0, format.minExponent() - Double.MIN_EXPONENT);
    long ones = Long.divideUnsigned(-1L, -1L >>> -bits);
    tops = ones << (bits - 1);
    magnitudes = (ones * (format.sign() - 1)) << (bits - format.width());
    exponentMask = ones * ((1 << exponentBits) - 1);
    inDouble = Long.MIN_VALUE | (format.sign() - 1) << (52 - format.fractionBits());
  }

  static PackedFloats of(FloatFormat format) {
    return new PackedFloats(format, format == FloatFormat.TF32 ? Integer.SIZE : format.width());
  }

  /** What {@link #exponents} adds to a number's exponent. */
  int bias() {
    return present + 1 - format.minExponent();
  }

  /** The top bit of each field that is not zero. */
  long nonzero(long fields) {
    return ((fields & magnitudes) + ~tops) & tops;
  }

  /**
   * Each element's biased exponent, in which a subnormal has that of the least normal number. A
   * zero has 1, which is too low for any product with it to count.
   */
  long exponents(long fields, long nonzero) {
    long stored = fields >>> (bits - 1 - exponentBits) & exponentMask;
    long raised = (~(stored + ~tops) & tops) >>> (bits - 1);
    return stored | raised | (nonzero >>> (bits - 1)) * present;
  }

  /**
   * A power of two that no element with these {@link #exponents} is below, unless it is zero.
   *
   * @param greatest their greatest, without its bias
   */
  int least(int greatest, long first, long second, long third, long fourth) {
    int leastOfFormat = format.minExponent() - format.fractionBits();
    if (exponentBits < Byte.SIZE && greatest - leastOfFormat <= SHORT_RANGE) {
      return leastOfFormat;
    }
    long flip = exponentMask;
    int flipped = greatest(first ^ flip, second ^ flip, third ^ flip, fourth ^ flip);
    int stored = ~flipped & ((1 << exponentBits) - 1);
    return flipped < present ? ONLY_ZEROS : leastOfFormat + stored - 1;
  }

  /** The greatest of the fields of four longs. Their top bits must be clear. */
  int greatest(long first, long second, long third, long fourth) {
    long all = greater(greater(first, second), greater(third, fourth));
    all = greater(all, all >>> Integer.SIZE);
    if (bits <= Short.SIZE) {
      all = greater(all, all >>> Short.SIZE);
    }
    if (bits <= Byte.SIZE) {
      all = greater(all, all >>> Byte.SIZE);
    }
    return (int) (all & -1L >>> -bits);
  }

  private long greater(long x, long y) {
    long difference = (x | tops) - y;
    long atLeast = difference & tops;
    return y + (difference & (atLeast - (atLeast >>> (bits - 1))));
  }

  /** The finite element at the top of a long, divided by {@link #scale}. */
  double unscaled(long top) {
    return F64.value(top >> (11 - exponentBits) & inDouble);
  }
}
