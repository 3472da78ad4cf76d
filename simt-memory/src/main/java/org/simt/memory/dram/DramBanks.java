package org.simt.memory.dram;

import java.util.Arrays;
import org.simt.memory.network.Ticks;

/** The banks and the data bus of one channel: which rows are open, and when each part is free. */
final class DramBanks {
  private static final int CLOSED = -1;

  private long sectorTicks;
  private long activateTicks;
  private long prechargeTicks;
  private long rowActiveTicks;
  private long activateGapTicks;
  private long turnaroundTicks;
  private long refreshGapTicks;
  private long refreshTicks;

  private final int[] openRows;
  private final long[] closableAt;

  /** For each group of banks, when it has a row open again after its latest refresh. */
  private final long[] refreshedAt;

  private long nextActivateAt;
  private long busFreeAt;
  private long nextRefreshAt;
  private int nextRefreshGroup;
  private boolean lastWasWrite;

  /** Channels refresh in turn: {@code refreshPhase}, from 0 to 1, says when this one does. */
  DramBanks(DramSpec spec, double refreshPhase) {
    DramSpec.Timing timing = spec.timing();
    nextRefreshAt = Ticks.of(refreshPhase * timing.refreshIntervalCycles());
    refreshedAt = new long[spec.refreshGroups()];
    openRows = new int[spec.banks()];
    closableAt = new long[spec.banks()];
    retime(timing);
    closeRows();
  }

  void retime(DramSpec.Timing timing) {
    sectorTicks = Ticks.of(timing.sectorCycles());
    activateTicks = Ticks.of(timing.activateCycles());
    prechargeTicks = Ticks.of(timing.prechargeCycles());
    rowActiveTicks = Ticks.of(timing.rowActiveCycles());
    activateGapTicks = Ticks.of(timing.activateGapCycles());
    turnaroundTicks = Ticks.of(timing.turnaroundCycles());
    refreshGapTicks = Ticks.of(timing.refreshIntervalCycles() / refreshedAt.length);
    refreshTicks = Ticks.of(timing.refreshCycles());
  }

  boolean isOpen(int bank, int row) {
    return openRows[bank] == row;
  }

  boolean canClose(int bank, long tick) {
    return closableAt[bank] <= tick;
  }

  /** The last tick at which an access to a new row can start without the bus falling idle. */
  long nextDecisionTick() {
    return busFreeAt - prechargeTicks - activateTicks;
  }

  /** Starts an access at {@code tick}, and returns the tick at which its data has moved. */
  long access(long tick, int bank, int row, int sectors, boolean write) {
    long start = write == lastWasWrite ? busFreeAt : busFreeAt + turnaroundTicks;
    start = Math.max(start, isOpen(bank, row) ? tick : open(tick, bank, row));
    if (start >= nextRefreshAt) {
      start = refresh(start);
    }
    lastWasWrite = write;
    busFreeAt = start + sectors * sectorTicks;
    closableAt[bank] = Math.max(closableAt[bank], busFreeAt);
    // An access to a bank in refresh has its turn on the bus here, and its data after the refresh.
    return Math.max(busFreeAt, refreshedAt[bank % refreshedAt.length]);
  }

  void closeRows() {
    Arrays.fill(openRows, CLOSED);
  }

  private long open(long tick, int bank, int row) {
    long closed =
        openRows[bank] == CLOSED ? tick : Math.max(tick, closableAt[bank]) + prechargeTicks;
    long slot = Math.max(tick, nextActivateAt);
    nextActivateAt = slot + activateGapTicks;
    long activate = Math.max(closed, slot);
    openRows[bank] = row;
    closableAt[bank] = activate + rowActiveTicks;
    return activate + activateTicks;
  }

  /**
   * Starts the refreshes that are due, a group of banks at a time. Returns when the bus can go on:
   * it idles while the rows of the group are closed and others opened.
   */
  private long refresh(long tick) {
    long intervalTicks = refreshGapTicks * refreshedAt.length;
    nextRefreshAt += Math.max(0, (tick - nextRefreshAt) / intervalTicks - 1) * intervalTicks;
    for (; nextRefreshAt <= tick; nextRefreshAt += refreshGapTicks) {
      refreshedAt[nextRefreshGroup] = nextRefreshAt + refreshTicks + activateTicks;
      nextRefreshGroup = (nextRefreshGroup + 1) % refreshedAt.length;
    }
    return Math.max(tick, nextRefreshAt - refreshGapTicks + prechargeTicks + activateTicks);
  }
}
