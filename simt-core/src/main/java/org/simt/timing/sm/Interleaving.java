package org.simt.timing.sm;

import org.simt.execute.warp.Paths;
import org.simt.profile.counter.Counter;

/**
 * Offers a warp whose path waits for memory its other paths, each as soon as it has its operands.
 *
 * <p>A switch keeps every hazard. Each lane still passes the first reader of each of its results,
 * and the time that a path spends set aside only adds to its stall counts.
 */
final class Interleaving {
  /** What came of a wait. */
  enum Outcome {
    /** The path keeps the warp, and waits. */
    STAYS,
    /** Another path runs. */
    SWITCHED,
    /** Which path is ready first depends on replies that will come after this window. */
    UNDECIDED
  }

  private Interleaving() {}

  /** Lets the policy switch paths while the slot's step waits for a promise. */
  static Outcome offer(WarpSlot slot, long promise, long windowEnd) {
    Paths paths = slot.warp.paths();
    if (paths.waitingPaths() == 0 || !waitsForMemory(slot, promise) || !canPause(slot)) {
      return Outcome.STAYS;
    }
    long waitEnd = Scoreboard.cycleOf(promise);
    while (slot.accountedUntil < waitEnd) {
      int readyLanes = 0;
      long nextReady = waitEnd;
      boolean unknown = promise == Scoreboard.PENDING;
      for (int path = 0; path < paths.waitingPaths(); path++) {
        int lanes = paths.waitingLanes(path);
        long awaited = slot.scoreboard.latest(nextStep(slot, paths.waitingPc(path)), lanes);
        unknown |= awaited == Scoreboard.PENDING;
        if (Scoreboard.cycleOf(awaited) <= slot.accountedUntil) {
          readyLanes |= lanes;
        } else {
          nextReady = Math.min(nextReady, Scoreboard.cycleOf(awaited));
        }
      }
      if (readyLanes != 0 && slot.warp.offerSwitch(readyLanes)) {
        return Outcome.SWITCHED;
      } else if (unknown && nextReady > windowEnd) {
        return Outcome.UNDECIDED;
      }
      slot.stallUntil(nextReady, Counter.STALL_LONG_SCOREBOARD);
    }
    return Outcome.STAYS;
  }

  /** A free step hands a known cycle on to its reader, and so does not wait for it. */
  private static boolean waitsForMemory(WarpSlot slot, long promise) {
    return promise == Scoreboard.PENDING
        || (slot.step.op != null && Scoreboard.stallOf(promise) == Counter.STALL_LONG_SCOREBOARD);
  }

  /** A path stops only between instructions, and a wait for copies holds the whole warp. */
  private static boolean canPause(WarpSlot slot) {
    return !slot.computed
        && slot.step == slot.grid.steps.first(slot.step.pc)
        && slot.awaitedCopies == null;
  }

  /** The first step from a pc on that issues or waits. */
  private static Step nextStep(WarpSlot slot, int pc) {
    Step step = slot.grid.steps.first(pc);
    return step.op != null || step.checksScoreboard ? step : step.next;
  }
}
