package org.simt.execute.grid;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.simt.execute.warp.PathState.Activity;
import org.simt.execute.warp.Warp;

/**
 * Finds out that warps which spin will spin for ever.
 *
 * <p>While no value in memory changes and nobody reads a clock, a warp's future follows from its
 * own state. So one that comes back to a state of its paths and registers is in a cycle, and if all
 * warps are in cycles or blocked, nothing will ever happen. A wait that gives up after some tries
 * or some time never repeats a state: it is left to end by itself, or at the budget. Lanes in a
 * wait that only backs off are trapped, and their counts and times are no part of the state.
 */
public final class Livelock {
  /** Looks are this far apart, which keeps their cost small beside that of the instructions. */
  private static final int INSTRUCTIONS_PER_WARP = 32;

  private static final int LEAST_INSTRUCTIONS = 1024;
  private static final int FIRST_PATIENCE_LOOKS = 16;

  private final List<Suspect> suspects = new ArrayList<>();
  private int spacing = LEAST_INSTRUCTIONS;
  private long nextLook;
  private long patienceLooks = FIRST_PATIENCE_LOOKS;
  private long looks;

  /**
   * Takes a look if one is due, and returns whether all the warps are stuck.
   *
   * @param instructions the warp instructions run so far
   * @param changed whether memory has changed since it was last asked
   * @param live every warp that has not ended, always in the same order
   */
  public boolean isCertain(long instructions, BooleanSupplier changed, Supplier<List<Warp>> live) {
    if (instructions < nextLook) {
      return false;
    }
    if (changed.getAsBoolean()) {
      suspects.clear();
      nextLook = instructions + spacing;
      return false;
    }
    List<Warp> warps = live.get();
    spacing = Math.max(LEAST_INSTRUCTIONS, INSTRUCTIONS_PER_WARP * warps.size());
    nextLook = instructions + spacing;
    if (!areSuspects(warps)) {
      patienceLooks = FIRST_PATIENCE_LOOKS;
      startOver(warps);
    } else if (++looks > patienceLooks) {
      // The first states that were kept may have been on the way into the cycles.
      patienceLooks *= 2;
      startOver(warps);
    }
    if (suspects.isEmpty() || !suspects.stream().allMatch(Suspect::isWaiting)) {
      return false;
    }
    boolean stuck = true;
    for (Suspect suspect : suspects) {
      stuck &= suspect.look();
    }
    return stuck;
  }

  private boolean areSuspects(List<Warp> warps) {
    boolean same = warps.size() == suspects.size();
    for (int i = 0; same && i < warps.size(); i++) {
      same = suspects.get(i).is(warps.get(i));
    }
    return same;
  }

  /** A kernel that never spins has no suspects, and so allocates nothing here. */
  private void startOver(List<Warp> warps) {
    looks = 0;
    suspects.clear();
    if (warps.stream().anyMatch(warp -> warp.paths().spins() != 0)) {
      warps.forEach(warp -> suspects.add(new Suspect(warp)));
    }
  }

  /** A warp, and the first few states that it was seen in since memory last changed. */
  private static final class Suspect {
    private static final int KEPT_STATES = 8;

    /** Paths take turns, so a state may come back once or twice before another path gets to run. */
    private static final int LEAST_SPINS = 128;

    private final Warp warp;
    private final long block;
    private final int firstSpins;
    private final long[] states = new long[KEPT_STATES];
    private final int[] spinsAtState = new int[KEPT_STATES];
    private int kept;
    private int looks;
    private boolean cycles;

    Suspect(Warp warp) {
      this.warp = warp;
      block = warp.block().index();
      firstSpins = warp.paths().spins();
      warp.polls().forget();
    }

    boolean is(Warp other) {
      return other == warp && other.block().index() == block;
    }

    boolean isWaiting() {
      return warp.activeLanes() == 0 || warp.paths().spins() != firstSpins;
    }

    /** Returns whether it is in a cycle, or has been blocked in one place at every look. */
    boolean look() {
      if (cycles) {
        return true;
      }
      long state = warp.stateHash();
      int index = 0;
      while (index < kept && states[index] != state) {
        index++;
      }
      if (index < kept) {
        int turns = warp.paths().spins() - spinsAtState[index];
        cycles = turns >= (hasOnePath() || runsOnlyTrappedLanes() ? 1 : LEAST_SPINS);
      } else if (kept < KEPT_STATES) {
        states[kept] = state;
        spinsAtState[kept++] = warp.paths().spins();
      }
      return cycles || (++looks > 1 && kept == 1 && warp.activeLanes() == 0);
    }

    private boolean runsOnlyTrappedLanes() {
      return warp.paths().snapshot().stream()
          .filter(path -> path.activity() == Activity.RUNNING || path.activity() == Activity.READY)
          .allMatch(path -> (path.lanes() & ~warp.polls().trappedLanes()) == 0);
    }

    private boolean hasOnePath() {
      return warp.activeLanes() == warp.paths().liveLanes();
    }
  }
}
