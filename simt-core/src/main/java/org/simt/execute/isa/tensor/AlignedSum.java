package org.simt.execute.isa.tensor;

import org.simt.execute.isa.arithmetic.F32;
import org.simt.execute.isa.arithmetic.F64;
import org.simt.execute.isa.arithmetic.FloatFormat;
import org.simt.execute.isa.arithmetic.Rounding;

/**
 * One pass of Hopper's tensor core over floats: it adds a line's products to each sum.
 *
 * <p>Products are exact. They and the sum are aligned to their greatest exponent, where a product's
 * is the sum of its factors'; each is cut toward zero to 25 bits after the point, and they are
 * added as integers. The total is cut toward zero to f32, or rounded to nearest to f16. With 8-bit
 * floats both cuts are to 13 bits.
 *
 * <p>HotSpot has no vector instruction that cuts, so the host's rounding does it. A sum is held on
 * top of a pedestal, a double whose last bit is the unit of the cut, and whatever is added to that
 * is rounded to the nearest unit. A product is first lowered by almost half a unit, which rounds it
 * down. That is a unit too low for each negative product, and those are counted from the signs. So
 * that it is too low even for a whole number of units, one factor is made a hair larger.
 */
final class AlignedSum {
  /** The adder's exponent stops this far below the least normal number of the result. */
  private static final int EXPONENT_MARGIN = 7;

  /** Changes no product of 22 bits by as much as its last bit, nor any by a unit. */
  private static final double A_HAIR_LARGER = 1 + 0x1p-30;

  private static final int DOUBLE_FRACTION_BITS = 52;
  private static final long HALF = 1L << (DOUBLE_FRACTION_BITS - 1);
  private static final long EXPONENT = 0x7ffL << DOUBLE_FRACTION_BITS;

  /** The bits of an offset, less those of its unit: -(1 - 2^-50) / 2. */
  private static final long OFFSET = Long.MIN_VALUE - (1L << DOUBLE_FRACTION_BITS) - 8;

  /** A product more than this many bits below the unit would be lost in the offset. */
  private static final int BITS_BELOW_UNIT = 48;

  /** From this exponent up, no total is a subnormal f32. */
  private static final int LEAST_ORDINARY = -100;

  private final int rows;
  private final int columns;
  private final int lineWords;
  private final int length;
  private final boolean sparse;
  private final PackedFloats aFormat;
  private final PackedFloats bFormat;
  private final FloatFormat sumFormat;
  private final int termBits;
  private final long totalMask;

  /** Whether the loops run down A's rows, which there are more of, and not along B's columns. */
  private final boolean down;

  AlignedSum(
      int rows,
      int columns,
      int lineWords,
      FloatFormat a,
      FloatFormat b,
      FloatFormat sumFormat,
      boolean sparse) {
    this.rows = rows;
    this.columns = columns;
    this.lineWords = lineWords;
    this.sparse = sparse;
    this.sumFormat = sumFormat;
    aFormat = PackedFloats.of(a);
    bFormat = PackedFloats.of(b);
    length = lineWords * Integer.SIZE / aFormat.bits;
    termBits = a.width() == Byte.SIZE ? 13 : 25;
    totalMask = -1L << (DOUBLE_FRACTION_BITS - Math.min(termBits, FloatFormat.F32.fractionBits()));
    down = rows > columns;
  }

  /**
   * Adds the products of two matrices.
   *
   * @param stored as in the workspace, if A is sparse: what it lacks ignores a NaN in B
   * @param sums each has a word to itself
   */
  void add(int[] a, int[] b, long[] stored, int[] sums, Workspace room) {
    room.left.decode(a, rows, lineWords, aFormat, A_HAIR_LARGER, false);
    room.right.decode(b, columns, lineWords, bFormat, 1, true);
    FloatFactors few = down ? room.right : room.left;
    FloatFactors many = down ? room.left : room.right;
    int count = down ? rows : columns;
    int step = down ? columns : 1;
    for (int line = 0; line < (down ? columns : rows); line++) {
      int first = down ? line : line * columns;
      int rare = raise(few, line, many, count, sums, first, step, room);
      for (int run = 0; run < length / Factors.RUN; run++) {
        few.factors.addOffsetProducts(line, run, many.factors, count, room.offsets, room.totals);
      }
      for (int i = 0; i < rare; i += 2) {
        int other = room.rare[i];
        int row = down ? other : line;
        float sum = value(sums[first + other * step]);
        room.rare[i + 1] = termByTerm(sum, row, down ? line : other, stored, room);
      }
      lower(room.totals, count, sums, first, step);
      for (int i = 0; i < rare; i += 2) {
        sums[first + room.rare[i] * step] = room.rare[i + 1];
      }
    }
  }

  /**
   * Puts a line's sums on their pedestals. Those that are out of the ordinary range are listed in
   * the workspace instead, each with room for its result.
   *
   * @return the length of that list
   */
  private int raise(
      FloatFactors few,
      int line,
      FloatFactors many,
      int count,
      int[] sums,
      int first,
      int step,
      Workspace room) {
    int greatest = few.greatest[line];
    int reach = few.least[line] + termBits + BITS_BELOW_UNIT;
    int lowest = Math.max(sumFormat.minExponent(), LEAST_ORDINARY);
    long signs = few.signs[0][line];
    long furtherSigns = lineWords > 8 ? few.signs[1][line] : 0;
    long[] manySigns = many.signs[0];
    long[] manyFurtherSigns = many.signs[1];
    int rare = 0;
    for (int i = 0, at = first; i < count; i++, at += step) {
      float sum = value(sums[at]);
      int exponent = Math.getExponent(sum);
      // Once a sum has grown no product outweighs it, and the search is skipped.
      if (exponent < greatest + many.greatest[i] || exponent < lowest) {
        exponent = alignment(sum, few, line, many, i);
      }
      if (exponent < LEAST_ORDINARY
          || exponent > Float.MAX_EXPONENT
          || exponent > reach + many.least[i]) {
        room.rare[rare] = i;
        rare += 2;
        continue;
      }
      long unit = (long) (exponent - termBits + Double.MAX_EXPONENT) << DOUBLE_FRACTION_BITS;
      long units =
          (long) (sum * powerOfTwo(termBits - exponent))
              + Long.bitCount(signs & manySigns[i])
              + Long.bitCount(furtherSigns & manyFurtherSigns[i]);
      room.offsets[i] = F64.value(unit + OFFSET);
      room.totals[i] =
          F64.value(unit + ((long) DOUBLE_FRACTION_BITS << DOUBLE_FRACTION_BITS) + HALF + units);
    }
    return rare;
  }

  private void lower(double[] totals, int count, int[] sums, int first, int step) {
    for (int i = 0, at = first; i < count; i++, at += step) {
      double pedestal = F64.value(Double.doubleToRawLongBits(totals[i]) & EXPONENT | HALF);
      sums[at] = round(totals[i] - pedestal);
    }
  }

  /** The exponent that a sum and its products are aligned to. */
  private int alignment(float sum, FloatFactors few, int line, FloatFactors many, int other) {
    int biased = few.greatestProduct(line, 0, many, other, aFormat);
    if (lineWords > 8) {
      biased = Math.max(biased, few.greatestProduct(line, 1, many, other, aFormat));
    }
    boolean hasProducts = biased >= 2 * (aFormat.present + 1);
    int least = sumFormat.minExponent();
    int own = sum == 0 ? least - EXPONENT_MARGIN : Math.max(Math.getExponent(sum), least);
    if (hasProducts) {
      return Math.max(own, biased - aFormat.bias() - bFormat.bias());
    }
    return sum == 0 ? LEAST_ORDINARY : own; // zeros have the same total at any exponent
  }

  private int termByTerm(float sum, int row, int column, long[] stored, Workspace room) {
    double scale = powerOfTwo(termBits - alignment(sum, room.left, row, room.right, column));
    double plain = sum;
    long units = (long) (sum * scale);
    for (int place = 0; place < length; place++) {
      if (!sparse || (stored[row] >>> (place * aFormat.bits / unitBits()) & 1) != 0) {
        double product = room.left.factors.get(row, place) * room.right.factors.get(column, place);
        plain += product;
        units += (long) (product * scale);
      }
    }
    if (!Double.isFinite(plain)) {
      return (int) sumFormat.encode(plain);
    }
    double total = (double) units / scale;
    return sumFormat == FloatFormat.F32 && Math.abs(total) < Float.MIN_NORMAL
        ? withoutNegativeZero(sumFormat.encode(cut(total), Rounding.TOWARD_ZERO))
        : round(total);
  }

  private int unitBits() {
    return Math.min(aFormat.bits, Short.SIZE);
  }

  private float value(int sum) {
    return sumFormat == FloatFormat.F32 ? F32.value(sum) : (float) FloatFormat.F16.decode(sum);
  }

  /** Too large a total is infinite even in f32. */
  private int round(double total) {
    return sumFormat == FloatFormat.F32
        ? Float.floatToRawIntBits((float) cut(total))
        : withoutNegativeZero(FloatFormat.F16.encode(total));
  }

  private double cut(double total) {
    return F64.value(Double.doubleToRawLongBits(total) & totalMask);
  }

  private int withoutNegativeZero(long bits) {
    return bits == sumFormat.sign() ? 0 : (int) bits;
  }

  private static double powerOfTwo(int exponent) {
    return F64.value((long) (exponent + Double.MAX_EXPONENT) << DOUBLE_FRACTION_BITS);
  }
}
