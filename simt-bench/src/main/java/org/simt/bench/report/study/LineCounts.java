package org.simt.bench.report.study;

import org.simt.profile.StallReason;
import org.simt.profile.counter.Counter;
import org.simt.profile.counter.CounterValues;

/**
 * What happened at some lines of code.
 *
 * @param idleLanes lanes that did nothing, summed over machine instructions
 */
public record LineCounts(CounterValues values, long idleLanes) {
  /** The lanes of a warp. */
  public static final int LANES = 32;

  /** The counts of one PTX line. A lane with a false guard idles, unless that steers it. */
  static LineCounts of(CounterValues values) {
    boolean steers = values.get(Counter.BRANCH_INSTRUCTIONS) > 0;
    long inactive =
        LANES * values.get(Counter.WARP_INSTRUCTIONS) - values.get(Counter.THREAD_INSTRUCTIONS);
    long guardedOff = steers ? 0 : values.get(Counter.GUARDED_OFF_THREAD_INSTRUCTIONS);
    return new LineCounts(values, inactive + guardedOff);
  }

  /** These counts and those of other lines. */
  public LineCounts plus(LineCounts other) {
    return new LineCounts(values.plus(other.values), idleLanes + other.idleLanes);
  }

  /** The sum of some counters. */
  public long count(Counter... counters) {
    return values.sum(counters);
  }

  /** Machine instructions. */
  public long instructions() {
    return count(Counter.WARP_INSTRUCTIONS);
  }

  /** The mean number of lanes that work in an instruction. */
  public double workingLanes() {
    return instructions() > 0
        ? LANES - (double) idleLanes / instructions()
        : (double) count(Counter.ACTIVE_LANES) / Math.max(1, count(Counter.EXECUTIONS));
  }

  /** Global loads and stores. */
  public long requests() {
    return count(Counter.GLOBAL_LOAD_REQUESTS, Counter.GLOBAL_STORE_REQUESTS);
  }

  /** The sectors that the {@link #requests} touched. */
  public long sectors() {
    return count(Counter.GLOBAL_LOAD_SECTORS, Counter.GLOBAL_STORE_SECTORS);
  }

  /** The fewest sectors that could have held what the {@link #requests} asked for. */
  public long idealSectors() {
    return count(Counter.GLOBAL_LOAD_IDEAL_SECTORS, Counter.GLOBAL_STORE_IDEAL_SECTORS);
  }

  /** Shared loads and stores. */
  public long sharedRequests() {
    return count(Counter.SHARED_LOADS, Counter.SHARED_STORES);
  }

  /** The passes through the banks that the {@link #sharedRequests} took. */
  public long sharedWavefronts() {
    return count(Counter.SHARED_LOAD_WAVEFRONTS, Counter.SHARED_STORE_WAVEFRONTS);
  }

  /** The {@link #sharedWavefronts} that a better layout would save. */
  public long conflicts() {
    return count(Counter.SHARED_LOAD_CONFLICTS, Counter.SHARED_STORE_CONFLICTS);
  }

  /** The cycles that warps waited here for some reasons. */
  public long stallCycles(StallReason... reasons) {
    long cycles = 0;
    for (StallReason reason : reasons) {
      cycles += values.get(Counter.valueOf("STALL_" + reason.name()));
    }
    return cycles;
  }

  /** The cycles that warps spent here, issuing or stalled. */
  public long warpCycles() {
    return instructions() + stallCycles(StallReason.values());
  }
}
