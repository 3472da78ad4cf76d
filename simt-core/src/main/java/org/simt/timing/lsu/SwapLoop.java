package org.simt.timing.lsu;

import org.simt.execute.warp.Lanes;

/**
 * Shared memory cannot add floating-point numbers, so each lane loads, adds and swaps until it
 * wins. A round has one winner in each bank, and between a winner's load and its swap no lane of
 * any warp can win the same word.
 */
final class SwapLoop {
  private static final int WORDS = 1024;

  private final int roundCycles;
  private final int exposedCycles;

  /** By the low bits of a word's number: its address, and when its last winner has swapped. */
  private long[] words = {};

  SwapLoop(LsuSpec.Shared spec) {
    roundCycles = spec.swapRoundCycles();
    exposedCycles = spec.swapExposedCycles();
  }

  /**
   * Returns the rounds until every lane has won.
   *
   * @param bankDepth the most lanes that use one bank
   */
  int rounds(long startCycle, long[] addresses, int lanes, int bankDepth) {
    if (words.length == 0) {
      words = new long[2 * WORDS];
    }
    long lastSwap = startCycle;
    for (int rest = lanes; rest != 0; rest &= rest - 1) {
      long address = addresses[Lanes.first(rest)];
      int at = 2 * ((int) (address / Integer.BYTES) & (WORDS - 1));
      long free = words[at] == address ? Math.max(startCycle, words[at + 1]) : startCycle;
      words[at] = address;
      words[at + 1] = free + exposedCycles;
      lastSwap = Math.max(lastSwap, free + exposedCycles);
    }
    return Math.max(bankDepth, (int) ((lastSwap - startCycle + roundCycles - 1) / roundCycles));
  }

  /** Returns the cycles that some rounds take. */
  long cycles(int rounds) {
    return (long) rounds * roundCycles;
  }
}
