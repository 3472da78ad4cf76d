package org.simt.timing.lsu;

/** For each warp slot, the stores and reductions that L2 has yet to acknowledge. */
final class UnacknowledgedStores {
  private final int[] counts = new int[LoadStoreUnit.WARP_SLOTS];
  private final long[] lastCycles = new long[LoadStoreUnit.WARP_SLOTS];

  void sent(int warpSlot) {
    counts[warpSlot]++;
  }

  void acknowledged(long warpSlot, long cycle) {
    int slot = (int) warpSlot;
    counts[slot]--;
    lastCycles[slot] = Math.max(lastCycles[slot], cycle);
  }

  long lastAcknowledgedAt(int warpSlot) {
    return counts[warpSlot] == 0 ? lastCycles[warpSlot] : LoadStoreUnit.PENDING;
  }
}
