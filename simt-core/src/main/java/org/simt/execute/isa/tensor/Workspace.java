package org.simt.execute.isa.tensor;

import org.simt.execute.warp.Lanes;

/**
 * Room for the matrices of one warp's product. Host threads share operations, so each has its own.
 *
 * <p>A matrix is its lines (see {@link Layout}), one after another with no gaps, and its elements
 * are packed in words as they are in memory. So word w of row r of A is {@code a[r * words + w]},
 * and word w of column c of B is {@code b[c * words + w]}.
 */
final class Workspace {
  static final int MOST_ROWS = 16;
  static final int MOST_COLUMNS = 256;

  /** B of a sparse {@code wgmma}, whose columns have 64 bytes. No matrix is larger. */
  static final int MOST_WORDS = MOST_COLUMNS * 16;

  private static final ThreadLocal<Workspace> OF_THREAD = ThreadLocal.withInitial(Workspace::new);

  final int[] a = new int[MOST_WORDS];

  final int[] b = new int[MOST_WORDS];

  /** C, which a product turns into D. */
  final int[] sums = new int[MOST_WORDS];

  /** For each row of a sparse A, a bit for each unit that was stored: see {@link Sparsity}. */
  final long[] stored = new long[MOST_ROWS];

  /** What one of two passes takes of {@link #a}, {@link #b} and {@link #stored}. */
  final int[] passA = new int[MOST_ROWS * 16];

  final int[] passB = new int[MOST_ROWS * 16];
  final long[] passStored = new long[MOST_ROWS];
  final FloatFactors left = new FloatFactors();
  final FloatFactors right = new FloatFactors();

  /** One line of sums while their products are added: see {@link AlignedSum}. */
  final double[] totals = new double[MOST_COLUMNS];

  final double[] offsets = new double[MOST_COLUMNS];
  final int[] listed = new int[MOST_COLUMNS];
  final int[] rareSums = new int[MOST_COLUMNS];
  final int[] spare = new int[MOST_WORDS];
  final long[] addresses = new long[Lanes.COUNT];

  /** Where in shared memory each piece of a {@code wgmma}'s B and A lies. */
  final int[] chunks = new int[2 * MOST_WORDS / MatrixDescriptor.CHUNK_WORDS];

  private Workspace() {}

  static Workspace get() {
    return OF_THREAD.get();
  }

  /** An element of a matrix, of at most 32 bits, without a sign. */
  static int element(int[] matrix, int position, int bits) {
    int bit = position * bits;
    return matrix[bit >>> 5] >>> bit & -1 >>> -bits;
  }

  static void setElement(int[] matrix, int position, int bits, int value) {
    int bit = position * bits;
    int mask = -1 >>> -bits << bit;
    matrix[bit >>> 5] = (matrix[bit >>> 5] & ~mask) | (value << bit & mask);
  }

  static long wideElement(int[] matrix, int position) {
    return Integer.toUnsignedLong(matrix[2 * position])
        | (long) matrix[2 * position + 1] << Integer.SIZE;
  }

  static void setWideElement(int[] matrix, int position, long value) {
    matrix[2 * position] = (int) value;
    matrix[2 * position + 1] = (int) (value >>> Integer.SIZE);
  }
}
