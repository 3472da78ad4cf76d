package org.simt.timing.lsu;

import org.simt.memory.cache.MissTable;

/**
 * Limits the requests that an SM has in flight. They give up their credits in order, as they leave
 * the queue in which L1 waits for them. An instruction needs one free credit, and may then
 * overdraw.
 */
final class Credits {
  private final MissTable requests;
  private int limit;
  private int oldestHeld;
  private long freeAtCycle = Long.MIN_VALUE;

  Credits(MissTable requests, int limit) {
    this.requests = requests;
    this.limit = limit;
  }

  void setLimit(int limit) {
    this.limit = limit;
  }

  /** Returns the first cycle with a free credit, or {@link MissTable#UNKNOWN}. */
  long freeAt() {
    for (int held = requests.nextId() - oldestHeld; held >= limit; held--) {
      long arrival = requests.arrivalOfEarlier(held);
      if (arrival == MissTable.UNKNOWN) {
        return arrival;
      }
      freeAtCycle = Math.max(freeAtCycle, arrival);
      oldestHeld++;
    }
    return freeAtCycle;
  }
}
