package org.simt.execute.isa.tensor;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.simt.execute.isa.arithmetic.FloatFormat;

/**
 * A floating-point A or B: its {@link Factors}, and the signs and exponents of each line.
 *
 * <p>A line has 16, 32 or 64 bytes. Signs and exponents are kept for parts of 32 bytes, which are
 * four longs, and a shorter line is padded with zeros.
 */
final class FloatFactors {
  /**
   * As {@link #least}, the mark of a line that holds an infinity or a NaN. No other line makes up
   * for it.
   */
  private static final int NOT_FINITE = -2 * PackedFloats.ONLY_ZEROS;

  static final int PART_WORDS = 8;

  /** Changes no product of 22 bits by as much as its last bit: see {@link AlignedSum}. */
  private static final double A_HAIR_LARGER = 1 + 0x1p-30;

  private static final int PART_LONGS = 4;
  private static final int LINES = Workspace.MOST_COLUMNS;

  final Factors factors = new Factors();

  /** No element of a line has a greater exponent than this. */
  final int[] greatest = new int[LINES];

  /** No element of a line, other than a zero, is smaller than 2 to this power. */
  final int[] least = new int[LINES];

  int leastOfAll;

  /** For each part and line, two bits an element: it is negative, and it is positive. */
  final long[][] signs = new long[2][LINES];

  private final long[] exponents = new long[2 * PART_LONGS * LINES];

  /** What was decoded last. Products in a row often share an operand, as a warpgroup's warps do. */
  private final int[] source = new int[Workspace.MOST_WORDS];

  private @Nullable FloatFormat sourceFormat;
  private int sourceWords;
  private int sourceLines;

  /** Gives the factors up, to hold values of another type. */
  Factors release() {
    sourceFormat = null;
    return factors;
  }

  /**
   * Decodes a matrix. A's values are made a hair larger, and the two bits of its {@link #signs}
   * change places, so that those which a row shares with a column are their negative products.
   */
  void decode(int[] matrix, int lines, int lineWords, PackedFloats packed, boolean isA) {
    int words = lines * lineWords;
    if (packed.format == sourceFormat
        && words == sourceWords
        && lines == sourceLines
        && Arrays.equals(matrix, 0, words, source, 0, words)) {
      return;
    }
    System.arraycopy(matrix, 0, source, 0, words);
    sourceFormat = packed.format;
    sourceWords = words;
    sourceLines = lines;
    double scale = isA ? packed.scale * A_HAIR_LARGER : packed.scale;
    int topExponent = 2 - packed.format.minExponent();
    leastOfAll = Integer.MAX_VALUE;
    for (int line = 0; line < lines; line++) {
      greatest[line] = Integer.MIN_VALUE;
      least[line] = Integer.MAX_VALUE;
      decodePart(matrix, line, 0, lineWords, packed, scale, isA);
      if (lineWords > PART_WORDS) {
        decodePart(matrix, line, 1, lineWords, packed, scale, isA);
      }
      if (greatest[line] >= topExponent) {
        findNonFinite(matrix, line, lineWords * Integer.SIZE / packed.bits, packed);
      }
      leastOfAll = Math.min(leastOfAll, least[line]);
    }
  }

  private void decodePart(
      int[] matrix,
      int line,
      int part,
      int lineWords,
      PackedFloats packed,
      double scale,
      boolean isA) {
    int first = (line * lineWords + part * PART_WORDS) / 2;
    boolean whole = lineWords >= PART_WORDS;
    long w0 = Workspace.wideElement(matrix, first);
    long w1 = Workspace.wideElement(matrix, first + 1);
    long w2 = whole ? Workspace.wideElement(matrix, first + 2) : 0;
    long w3 = whole ? Workspace.wideElement(matrix, first + 3) : 0;
    switch (packed.bits) {
      case Byte.SIZE -> {
        setBytes(line, 8 * part, w0, packed, scale);
        setBytes(line, 8 * part + 2, w1, packed, scale);
        setBytes(line, 8 * part + 4, w2, packed, scale);
        setBytes(line, 8 * part + 6, w3, packed, scale);
      }
      case Short.SIZE -> {
        setRun(line, 4 * part, w0 << 48, w0 << 32, w0 << 16, w0, packed, scale);
        setRun(line, 4 * part + 1, w1 << 48, w1 << 32, w1 << 16, w1, packed, scale);
        setRun(line, 4 * part + 2, w2 << 48, w2 << 32, w2 << 16, w2, packed, scale);
        setRun(line, 4 * part + 3, w3 << 48, w3 << 32, w3 << 16, w3, packed, scale);
      }
      default -> {
        setRun(line, 2 * part, w0 << 32, w0, w1 << 32, w1, packed, scale);
        setRun(line, 2 * part + 1, w2 << 32, w2, w3 << 32, w3, packed, scale);
      }
    }
    summarise(line, part, w0, w1, w2, w3, packed, isA);
  }

  private void setBytes(int line, int run, long bytes, PackedFloats packed, double scale) {
    setRun(line, run, bytes << 56, bytes << 48, bytes << 40, bytes << 32, packed, scale);
    setRun(line, run + 1, bytes << 24, bytes << 16, bytes << 8, bytes, packed, scale);
  }

  private void setRun(
      int line, int run, long a, long b, long c, long d, PackedFloats packed, double scale) {
    factors.setRun(
        line,
        run,
        packed.unscaled(a) * scale,
        packed.unscaled(b) * scale,
        packed.unscaled(c) * scale,
        packed.unscaled(d) * scale);
  }

  private void summarise(
      int line, int part, long w0, long w1, long w2, long w3, PackedFloats packed, boolean isA) {
    long n0 = packed.nonzero(w0);
    long n1 = packed.nonzero(w1);
    long n2 = packed.nonzero(w2);
    long n3 = packed.nonzero(w3);
    long nonzero = n0 | n1 >>> 1 | n2 >>> 2 | n3 >>> 3;
    long negative = (w0 & n0) | (w1 & n1) >>> 1 | (w2 & n2) >>> 2 | (w3 & n3) >>> 3;
    long upper = isA ? nonzero ^ negative : negative;
    signs[part][line] = upper | (nonzero ^ upper) >>> PART_LONGS;
    long e0 = packed.exponents(w0, n0);
    long e1 = packed.exponents(w1, n1);
    long e2 = packed.exponents(w2, n2);
    long e3 = packed.exponents(w3, n3);
    int at = (2 * line + part) * PART_LONGS;
    exponents[at] = e0;
    exponents[at + 1] = e1;
    exponents[at + 2] = e2;
    exponents[at + 3] = e3;
    int most = packed.greatest(e0, e1, e2, e3) - packed.bias();
    greatest[line] = Math.max(greatest[line], most);
    least[line] = Math.min(least[line], packed.least(most, e0, e1, e2, e3));
  }

  private void findNonFinite(int[] matrix, int line, int length, PackedFloats packed) {
    FloatFormat format = packed.format;
    for (int place = 0; place < length; place++) {
      int field = Workspace.element(matrix, line * length + place, packed.bits);
      int element = field >>> (packed.bits - format.width());
      if (!format.isFinite(element)) {
        factors.set(line, place, format.decode(element));
        least[line] = NOT_FINITE;
      }
    }
  }

  /** The greatest sum of biased exponents among a part's products of a line and another's line. */
  int greatestProduct(int line, int part, FloatFactors others, int otherLine, PackedFloats packed) {
    int a = (2 * line + part) * PART_LONGS;
    int b = (2 * otherLine + part) * PART_LONGS;
    return packed.greatest(
        exponents[a] + others.exponents[b],
        exponents[a + 1] + others.exponents[b + 1],
        exponents[a + 2] + others.exponents[b + 2],
        exponents[a + 3] + others.exponents[b + 3]);
  }
}
