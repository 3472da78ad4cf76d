package org.simt.execute.grid;

import org.simt.execute.warp.MemoryAccess;
import org.simt.profile.counter.CounterTable;

/**
 * What a GPU reaches outside its own DRAM: the host's memory, its peers', and unified pages that
 * are elsewhere. All SMs share it, and may call it at once.
 */
public interface RemoteMemory {
  /** Whether any memory lies outside. While none does, accesses need not be shown. */
  boolean exists();

  /** Whether all that a global access touches lies with the host or a peer, and stays there. */
  boolean holds(MemoryAccess access);

  /**
   * Returns the cycle before which a global access cannot complete; zero if it is all local.
   *
   * @param sectors how many it sends beyond L1
   * @param turn run before a link or the driver is used, which the SMs must do in a fixed order
   */
  long reach(
      MemoryAccess access,
      int sectors,
      long cycle,
      int gridTag,
      CounterTable counters,
      int pc,
      Runnable turn);

  /** Returns the latest cycle that {@link #reach} has given for a grid, and forgets it. */
  long takeLastCycle(int gridTag);
}
