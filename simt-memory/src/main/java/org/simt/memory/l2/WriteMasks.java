package org.simt.memory.l2;

import org.simt.memory.cache.LineState;
import org.simt.memory.cache.SectoredCache;

/**
 * Remembers which words have been written in sectors that a slice does not hold whole. Each set has
 * masks for a few lines only. A line gives its mask up when its sectors are complete, by further
 * writes or by a read from DRAM.
 */
final class WriteMasks {
  private static final int[] UNALLOCATED = {};

  private final SectoredCache tags;
  private final int sets;
  private final int masksASet;

  /** For each set, newest first: a line's slot plus one, and its written words. */
  private int[] entries = UNALLOCATED;

  private int displaced;

  WriteMasks(SectoredCache tags, int sets, int masksASet) {
    this.tags = tags;
    this.sets = sets;
    this.masksASet = masksASet;
  }

  /** Notes words that are about to be written to a line, and returns all that its mask holds. */
  int add(int set, int slot, int words) {
    if (entries == UNALLOCATED) {
      entries = new int[2 * sets * masksASet];
    }
    displaced = SectoredCache.ABSENT;
    int first = 2 * set * masksASet;
    int taken = first + 2 * (masksASet - 1);
    for (int at = first; at < first + 2 * masksASet; at += 2) {
      if (entries[at] == slot + 1) {
        entries[at + 1] = words | (inUse(at) ? entries[at + 1] : 0);
        return entries[at + 1];
      }
      taken = inUse(at) ? taken : at;
    }
    if (inUse(taken)) {
      displaced = entries[taken] - 1;
    }
    System.arraycopy(entries, first, entries, first + 2, taken - first);
    entries[first] = slot + 1;
    entries[first + 1] = words;
    return words;
  }

  /** Returns the slot that lost its mask to the last line added, or {@code ABSENT}. */
  int displaced() {
    return displaced;
  }

  private boolean inUse(int at) {
    return entries[at] != 0 && LineState.partial(tags.state(entries[at] - 1)) != 0;
  }
}
