package org.simt.timing.lsu;

/**
 * A fence that other SMs must heed asks all of L2 whether the SM's stores have landed. That takes
 * as long with no stores as with some. An SM asks once at a time, for all the warps that fence
 * within a few cycles, so a fence that comes later waits for the end of that round and then for its
 * own.
 */
final class FenceRounds {
  private final LsuSpec.Fence spec;
  private long lastStart = Long.MIN_VALUE / 2;

  FenceRounds(LsuSpec.Fence spec) {
    this.spec = spec;
  }

  /** Returns the cycle in which a fence ends. */
  long join(long now) {
    if (now > lastStart + spec.gatherCycles()) {
      lastStart = Math.max(now, lastStart + spec.roundCycles());
    }
    return lastStart + spec.roundCycles();
  }
}
