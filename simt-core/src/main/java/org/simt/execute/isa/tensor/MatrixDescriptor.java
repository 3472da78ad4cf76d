package org.simt.execute.isa.tensor;

import org.simt.execute.warp.AsyncProduct;

/**
 * The 64 bits that tell {@code wgmma} where a matrix lies in shared memory.
 *
 * <p>The matrix is made of <em>atoms</em>: eight rows, each as wide as the swizzle, or 16 bytes
 * without one. In a K-major matrix a row is part of a line (see {@link Layout}); in a transposed
 * one it holds one k of several lines. Two offsets lead from an atom to its neighbours. A swizzle
 * then exchanges 16-byte <em>chunks</em>, by the bits of their shared address.
 */
final class MatrixDescriptor {
  static final int CHUNK_BYTES = AsyncProduct.CHUNK_BYTES;
  static final int CHUNK_WORDS = CHUNK_BYTES / Integer.BYTES;

  private static final int ATOM_ROWS = 8;
  private static final int FIELD_MASK = 0x3fff;
  private static final int ADDRESS_MASK = FIELD_MASK * CHUNK_BYTES;

  private MatrixDescriptor() {}

  static int start(long descriptor) {
    return bytesAt(descriptor, 0);
  }

  static int leadingBytes(long descriptor) {
    return bytesAt(descriptor, 16);
  }

  static int strideBytes(long descriptor) {
    return bytesAt(descriptor, 32);
  }

  private static int bytesAt(long descriptor, int bit) {
    return ((int) (descriptor >>> bit) & FIELD_MASK) * CHUNK_BYTES;
  }

  /** Which of eight 128-byte lines the swizzle's pattern starts at. */
  private static int baseOffset(long descriptor) {
    return (int) (descriptor >>> 49) & 7;
  }

  /** The chunks in an atom's row, as a power of two. */
  private static int swizzleBits(long descriptor) {
    return -(int) (descriptor >>> 62) & 3;
  }

  /**
   * Lists the addresses of a block of chunks, row after row.
   *
   * @param firstRow counts lines, or values of k if the matrix is transposed
   * @param firstChunk counts along a row
   * @return the index after the last that it has filled
   */
  static int locate(
      long descriptor,
      boolean transposed,
      int firstRow,
      int rows,
      int firstChunk,
      int chunks,
      int[] addresses,
      int from) {
    int bits = swizzleBits(descriptor);
    int inAtom = (1 << bits) - 1;
    boolean exchanged = transposed && bits == 0;
    int down = exchanged ? leadingBytes(descriptor) : strideBytes(descriptor);
    int along = exchanged ? strideBytes(descriptor) : leadingBytes(descriptor);
    int phase = baseOffset(descriptor);
    int at = from;
    for (int row = firstRow; row < firstRow + rows; row++) {
      int rowStart =
          start(descriptor) + row / ATOM_ROWS * down + row % ATOM_ROWS * (CHUNK_BYTES << bits);
      for (int chunk = firstChunk; chunk < firstChunk + chunks; chunk++) {
        int address = rowStart + (chunk >> bits) * along + (chunk & inAtom) * CHUNK_BYTES;
        int exchange = (((address >> 7) - phase) & inAtom) * CHUNK_BYTES;
        addresses[at++] = (address ^ exchange) & ADDRESS_MASK;
      }
    }
    return at;
  }
}
