package org.simt.execute.grid;

/**
 * Counts whatever could release a spinning warp, on all the GPUs of a machine. Warps that were
 * found stuck at one count are stuck for as long as it stays the same.
 */
public final class Changes {
  private long count;

  public void note() {
    count++;
  }

  public long count() {
    return count;
  }
}
