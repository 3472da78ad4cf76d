package org.simt.memory.l2;

import java.util.Arrays;
import org.simt.memory.network.Request;

/**
 * Hopper's L2 request coalescer, in front of a slice. While the slice works on a read, a few more
 * reads of the same sectors from the same GPC can join it, and all share one reply. Reads of half a
 * sector do not: see the sectors of {@code reference/hopper-apps/tma-stencil}.
 */
final class RequestCoalescer {
  private static final int COUNT_BITS = 8;

  private final L2Spec.Merging spec;
  private final Floorplan floorplan;

  /** For each entry: its line, GPC and sectors; then when it closes, and its number of requests. */
  private final long[] entries;

  RequestCoalescer(L2Spec.Merging spec, Floorplan floorplan) {
    this.floorplan = floorplan;
    this.spec = spec;
    entries = new long[2 * spec.entries()];
  }

  /**
   * Returns whether a read joins an earlier one.
   *
   * @param awaitsDram whether its sectors are still on their way from DRAM
   */
  boolean joins(long cycle, int line, long request, boolean awaitsDram) {
    long key = keyOf(line, request);
    int entry = entryOf(key);
    long use = entries[entry + 1];
    if (entries[entry] != key
        || Request.isHalf(request)
        || (use & ((1 << COUNT_BITS) - 1)) >= spec.mostRequests()
        || (cycle >= use >>> COUNT_BITS && !awaitsDram)) {
      return false;
    }
    entries[entry + 1]++;
    return true;
  }

  /** Notes a read that goes on to the slice, which starts on it at {@code servedCycle}. */
  void open(int line, long request, long servedCycle) {
    long key = keyOf(line, request);
    int entry = entryOf(key);
    entries[entry] = key;
    entries[entry + 1] = (servedCycle + spec.openCycles()) << COUNT_BITS | 1;
  }

  void clear() {
    Arrays.fill(entries, 0);
  }

  private long keyOf(int line, long request) {
    int gpc = floorplan.gpc(Request.sm(request));
    return (long) line << 32 | (long) gpc << 4 | Request.sectors(request);
  }

  private int entryOf(long key) {
    long hash = ((key >>> 4) * 0x9e37_79b9_7f4a_7c15L) >>> Integer.SIZE;
    return 2 * (int) ((hash * spec.entries()) >>> Integer.SIZE);
  }
}
