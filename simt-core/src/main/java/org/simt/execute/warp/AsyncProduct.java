package org.simt.execute.warp;

/**
 * What one warp's share of a {@code wgmma.mma_async} uses, from its issue until a wait for its
 * group. Nobody may change the arrays.
 *
 * @param sums the rows of words that hold its accumulators, which it reads and writes
 * @param factors the rows that it only reads: A if that is in registers, and a sparse A's metadata
 * @param columns those of B
 * @param sharedBytesOfA the warp's own rows; zero if they are in registers
 * @param sharedBytesOfB all of B, which the warpgroup reads once for its four warps
 */
@SuppressWarnings("ArrayRecordComponent")
public record AsyncProduct(
    int[] sums, int[] factors, int columns, int sharedBytesOfA, int sharedBytesOfB) {
  /** It reads shared memory in aligned pieces of this size. */
  public static final int CHUNK_BYTES = 16;

  /** How many such pieces it reads. */
  public int chunks() {
    return (sharedBytesOfA + sharedBytesOfB) / CHUNK_BYTES;
  }
}
