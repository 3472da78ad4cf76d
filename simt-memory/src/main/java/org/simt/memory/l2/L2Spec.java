package org.simt.memory.l2;

/**
 * The shape of L2.
 *
 * @param slices one for each memory partition, a multiple of {@code sides}
 * @param sides the halves of the chip; a line read from the far side is copied into the near one
 * @param setRoom the most sets that a slice has room for
 * @param fetchBytes the aligned block that a miss brings in: 32, 64 or 128
 */
public record L2Spec(
    int slices, int sides, int setRoom, int ways, int fetchBytes, Writes writes, Merging merging) {
  /**
   * What a set can hold of data that DRAM lacks.
   *
   * @param dirtyWays the most lines that may be dirty
   * @param maskedWays the most lines that may have sectors written in part
   */
  public record Writes(int dirtyWays, int maskedWays) {}

  /**
   * How reads of one line from one GPC merge in front of a slice.
   *
   * @param mostRequests that can share a reply, or 1 if none do
   * @param openCycles for which a read that hits can be joined
   * @param entries for reads that others can join; a new read takes the one that its hash names
   */
  public record Merging(int mostRequests, int openCycles, int entries) {}
}
