package org.simt.check;

import org.jspecify.annotations.Nullable;
import org.simt.execute.warp.Lanes;
import org.simt.execute.warp.Space;
import org.simt.execute.warp.Warp;

/**
 * Checks the bytes that an asynchronous operation reads or writes, a range at a time. Neighbouring
 * cells mostly hold the same stamps, which are then judged once.
 */
final class RangeCheck {
  // The places of a cell's stamps in {@link #seen}.
  private static final int WRITE = 0;
  private static final int UPDATES = 1;
  private static final int READS = 3;
  private static final int CELL_STAMPS = 5;

  private final Stamps stamps;
  private final Rivals rivals;
  private final GlobalShadow global;
  private final RaceCheck races;
  private final ProxyCheck proxies;
  private final Addresses addresses;
  private final AsyncRaces report;

  /** The last cell's write, two updates and two reads, and whether they have been judged. */
  private final long[] seen = new long[CELL_STAMPS];

  private boolean judged;

  /** The last pair that took the stamp: as it was, and as it became. */
  private final long[] pair = new long[4];

  private boolean paired;

  RangeCheck(
      Stamps stamps,
      Rivals rivals,
      GlobalShadow global,
      RaceCheck races,
      ProxyCheck proxies,
      Addresses addresses,
      AsyncRaces report) {
    this.stamps = stamps;
    this.rivals = rivals;
    this.global = global;
    this.races = races;
    this.proxies = proxies;
    this.addresses = addresses;
    this.report = report;
  }

  /** The accesses that a thread has started on one side of an operation, which share a stamp. */
  record Sweep(CheckedBlock block, Warp warp, int thread, Space space, int rank, long stamp) {}

  /** Comes before a sweep's ranges. */
  Sweep begin(CheckedBlock block, Warp warp, int lane, Space space, int rank, long stamp) {
    judged = false;
    paired = false;
    return new Sweep(block, warp, warp.index() * Lanes.COUNT + lane, space, rank, stamp);
  }

  void cover(Sweep sweep, long start, int bytes) {
    cover(sweep, start, bytes, null, 0);
  }

  /** The same for a write whose words are known: {@code values} has them from {@code from} on. */
  void cover(Sweep sweep, long start, int bytes, int @Nullable [] values, int from) {
    Manner manner = stamps.manner(sweep.stamp());
    boolean isGlobal = sweep.space() == Space.GLOBAL;
    if (isGlobal && !manner.writes() && global.ignoresReads(start, start + bytes - 1)) {
      return;
    }
    if (!isGlobal && manner.writes()) {
      races.beforeSharedWrite(sweep.block(), start, start + bytes, true);
    }
    for (long at = start, end = start + bytes; at < end; ) {
      int length = (int) Math.min(end - at, ShadowPage.BYTES - at % ShadowPage.BYTES);
      int grain = Integer.lowestOneBit((int) at | length);
      ShadowPage page =
          isGlobal
              ? global.page(at, grain, manner)
              : sweep.block().cluster.block(sweep.rank()).sharedPage(at, grain);
      long[] table = page.tableFor(manner);
      boolean repeats =
          values != null
              && table == page.writes()
              && grain >= Integer.BYTES
              && !page.keepValues(at, length, values, from + (int) (at - start) / Integer.BYTES);
      int first = page.cellOf(at);
      for (int cell = first, last = first + page.cellsIn(length); cell < last; cell++) {
        judge(sweep, page, cell, at, manner.writes(), repeats);
        keep(sweep, page, table, cell);
      }
      at += length;
    }
  }

  private void judge(
      Sweep sweep, ShadowPage page, int cell, long address, boolean writes, boolean repeats) {
    long lastWrite = page.writes().length == 0 ? Stamps.NONE : page.writes()[cell];
    // Copies that bring the same bytes agree whichever comes last.
    boolean same =
        see(WRITE, repeats && stamps.isAsynchronous(lastWrite) ? Stamps.NONE : lastWrite);
    if (writes) {
      same &= seePair(READS, page.reads(), cell);
    }
    same &= seePair(UPDATES, page.updates(), cell);
    if (same && judged) {
      return;
    }
    judged = true;
    if (!writes && sweep.space() == Space.SHARED) {
      proxies.reads(sweep.block(), sweep.thread(), sweep.stamp(), lastWrite);
    }
    for (int slot = 0; slot < (writes ? CELL_STAMPS : READS); slot++) {
      long rival =
          rivals.worse(Stamps.NONE, seen[slot], sweep.stamp(), sweep.thread(), sweep.block().order);
      if (rival != Stamps.NONE) {
        report.race(
            sweep.block(),
            sweep.thread(),
            sweep.stamp(),
            rival,
            lastWrite,
            () ->
                addresses.describe(
                    sweep.warp(), sweep.space(), sweep.rank(), page.addressOf(cell, address)));
      }
    }
  }

  private boolean seePair(int slot, long[] pairs, int cell) {
    boolean same = see(slot, pairs.length == 0 ? Stamps.NONE : pairs[2 * cell]);
    return see(slot + 1, pairs.length == 0 ? Stamps.NONE : pairs[2 * cell + 1]) && same;
  }

  private boolean see(int slot, long stamp) {
    boolean same = seen[slot] == stamp;
    seen[slot] = stamp;
    return same;
  }

  private void keep(Sweep sweep, ShadowPage page, long[] table, int cell) {
    if (table == page.writes()) {
      table[cell] = sweep.stamp();
      return;
    }
    if (!paired || table[2 * cell] != pair[0] || table[2 * cell + 1] != pair[1]) {
      paired = true;
      System.arraycopy(table, 2 * cell, pair, 0, 2);
      System.arraycopy(table, 2 * cell, pair, 2, 2);
      rivals.keepInPair(pair, 1, sweep.stamp(), sweep.thread(), sweep.block().order);
    }
    table[2 * cell] = pair[2];
    table[2 * cell + 1] = pair[3];
  }
}
