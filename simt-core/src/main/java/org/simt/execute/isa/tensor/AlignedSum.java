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

  private static final int DOUBLE_FRACTION_BITS = 52;
  private static final long HALF = 1L << (DOUBLE_FRACTION_BITS - 1);
  private static final long EXPONENT = 0x7ffL << DOUBLE_FRACTION_BITS;

  /** The bits of -(1 - 2^-50) / 2 units, less those of their pedestal. */
  private static final long OFFSET = Long.MIN_VALUE - (53L << DOUBLE_FRACTION_BITS) - HALF - 8;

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
  private final boolean twoParts;
  private final long pedestalOfOne;

  /** What a cut keeps of a double, and of a single. */
  private final long totalMask;

  private final int singleMask;

  /** Whether the loops run down A's rows, which there are more of, and not along B's columns. */
  private final boolean down;

  /** How many sums a loop passes, and the distance between them. */
  private final int count;

  private final int step;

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
    twoParts = lineWords > FloatFactors.PART_WORDS;
    pedestalOfOne = Double.doubleToRawLongBits(Math.scalb(1.5, DOUBLE_FRACTION_BITS - termBits));
    int totalBits = Math.min(termBits, FloatFormat.F32.fractionBits());
    totalMask = -1L << (DOUBLE_FRACTION_BITS - totalBits);
    singleMask = -1 << (FloatFormat.F32.fractionBits() - totalBits);
    down = rows > columns;
    count = Math.max(rows, columns);
    step = down ? columns : 1;
  }

  /**
   * Adds the products of two matrices.
   *
   * @param stored as in the workspace, if A is sparse: what it lacks ignores a NaN in B
   * @param sums a word each, which comes as an f32 and leaves in the format of the sums
   */
  void add(int[] a, int[] b, long[] stored, int[] sums, Workspace room) {
    room.left.decode(a, rows, lineWords, aFormat, true);
    room.right.decode(b, columns, lineWords, bFormat, false);
    FloatFactors few = down ? room.right : room.left;
    FloatFactors many = down ? room.left : room.right;
    for (int line = 0; line < Math.min(rows, columns); line++) {
      int first = down ? line : line * columns;
      int outweighed = raiseLeading(few, line, many, sums, first, room);
      int rare = outweighed == 0 ? 0 : raiseOthers(outweighed, line, stored, sums, first, room);
      for (int run = 0; run < length / Factors.RUN; run++) {
        few.factors.addOffsetProducts(line, run, many.factors, count, room.offsets, room.totals);
      }
      lower(room.totals, sums, first);
      for (int i = 0; i < rare; i++) {
        sums[room.listed[i]] = room.rareSums[i];
      }
    }
  }

  /**
   * Puts on their pedestals those of a line's sums that no product can outweigh, as nearly all are
   * once they have grown. It lists the others in the workspace, and returns how many they are.
   */
  private int raiseLeading(
      FloatFactors few, int line, FloatFactors many, int[] sums, int first, Workspace room) {
    int lowest = Math.max(sumFormat.minExponent(), LEAST_ORDINARY);
    int highest = highest(few.least[line] + many.leastOfAll);
    int greatest = few.greatest[line];
    int[] greatestOfMany = many.greatest;
    long signs = few.signs[0][line];
    long[] signsOfMany = many.signs[0];
    double[] totals = room.totals;
    double[] offsets = room.offsets;
    int listed = 0;
    for (int i = 0, at = first; i < count; i++, at += step) {
      int sum = sums[at];
      int exponent = Math.getExponent(F32.value(sum));
      if (exponent < greatest + greatestOfMany[i] || exponent < lowest || exponent > highest) {
        room.listed[listed++] = i;
        continue;
      }
      long pedestal = pedestal(exponent);
      long negative = Long.bitCount(signs & signsOfMany[i]);
      if (twoParts) {
        negative += Long.bitCount(few.signs[1][line] & many.signs[1][i]);
      }
      totals[i] = F64.value(pedestal + negative) + F32.value(sum & singleMask);
      offsets[i] = F64.value(pedestal + OFFSET);
    }
    return listed;
  }

  /**
   * Does the same for the listed sums. One that is out of the pedestals' range is worked out here,
   * and listed anew by its index in the sums. Returns how many those are.
   */
  private int raiseOthers(
      int listed, int line, long[] stored, int[] sums, int first, Workspace room) {
    FloatFactors a = room.left;
    FloatFactors b = room.right;
    int rare = 0;
    for (int entry = 0; entry < listed; entry++) {
      int i = room.listed[entry];
      int row = down ? i : line;
      int column = down ? line : i;
      float sum = F32.value(sums[first + i * step]);
      int exponent = alignment(sum, a, row, b, column);
      if (exponent < LEAST_ORDINARY || exponent > highest(a.least[row] + b.least[column])) {
        room.listed[rare] = first + i * step;
        room.rareSums[rare++] = termByTerm(sum, exponent, row, column, stored, room);
        continue;
      }
      long units = (long) (sum * powerOfTwo(termBits - exponent));
      units += Long.bitCount(a.signs[0][row] & b.signs[0][column]);
      units += twoParts ? Long.bitCount(a.signs[1][row] & b.signs[1][column]) : 0;
      room.totals[i] = F64.value(pedestal(exponent) + units);
      room.offsets[i] = F64.value(pedestal(exponent) + OFFSET);
    }
    return rare;
  }

  /** The greatest alignment at which a pedestal can take products of this least exponent. */
  private int highest(int leastProduct) {
    return Math.min(leastProduct + termBits + BITS_BELOW_UNIT, Float.MAX_EXPONENT);
  }

  /** The bits of 1.5 times 2^52 units. */
  private long pedestal(int exponent) {
    return ((long) exponent << DOUBLE_FRACTION_BITS) + pedestalOfOne;
  }

  private void lower(double[] totals, int[] sums, int first) {
    for (int i = 0, at = first; i < count; i++, at += step) {
      double pedestal = F64.value((Double.doubleToRawLongBits(totals[i]) & EXPONENT) | HALF);
      sums[at] = round(totals[i] - pedestal);
    }
  }

  /** The exponent that a sum and its products are aligned to. */
  private int alignment(float sum, FloatFactors a, int row, FloatFactors b, int column) {
    int biased = a.greatestProduct(row, 0, b, column, aFormat);
    if (twoParts) {
      biased = Math.max(biased, a.greatestProduct(row, 1, b, column, aFormat));
    }
    boolean hasProducts = biased >= 2 * (aFormat.present + 1);
    int least = sumFormat.minExponent();
    int own = sum == 0 ? least - EXPONENT_MARGIN : Math.max(Math.getExponent(sum), least);
    if (hasProducts) {
      return Math.max(own, biased - aFormat.bias() - bFormat.bias());
    }
    return sum == 0 ? LEAST_ORDINARY : own; // zeros have the same total at any exponent
  }

  private int termByTerm(
      float sum, int exponent, int row, int column, long[] stored, Workspace room) {
    double scale = powerOfTwo(termBits - exponent);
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
