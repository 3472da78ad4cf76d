package org.simt.timing.sm;

import org.simt.profile.counter.Counter;

/**
 * When each of a warp's results of variable latency will be ready, and what it waits for.
 *
 * <p>A <em>promise</em> packs the two into one long, cycle above and producer below, so that the
 * latest of several is their maximum.
 */
final class Scoreboard {
  /** The promise of a result whose reply has not come, so that its cycle is not known. */
  static final long PENDING = Long.MAX_VALUE;

  private static final Producer[] PRODUCERS = Producer.values();
  private static final int PRODUCER_BITS = 3;
  private static final long[] NONE = {};

  private long[] promises = NONE;

  static long promise(long cycle, Producer producer) {
    return (cycle << PRODUCER_BITS) | producer.ordinal();
  }

  static long cycleOf(long promise) {
    return promise >> PRODUCER_BITS;
  }

  /** What a warp that waits for a promise is charged with. */
  static Counter stallOf(long promise) {
    return PRODUCERS[(int) promise & ((1 << PRODUCER_BITS) - 1)].stall;
  }

  /** Makes room for a program's entries. An earlier warp's promises are all in the past. */
  void start(int entries) {
    if (promises.length < entries) {
      promises = new long[entries];
    }
  }

  /** The promise that a step must wait for: its sources', and any reply due to its results. */
  long latest(Step step) {
    long latest = 0;
    if (step.changesFrame) {
      // Frames share the scoreboard, so a call or a return waits for every result.
      for (long promise : promises) {
        latest = Math.max(latest, promise);
      }
    }
    for (int entry : step.awaited) {
      latest = Math.max(latest, promises[entry]);
    }
    for (int entry : step.overwritten) {
      if (promises[entry] == PENDING) {
        return PENDING;
      }
    }
    return latest;
  }

  void set(int[] entries, long promise) {
    for (int entry : entries) {
      promises[entry] = promise;
    }
  }
}
