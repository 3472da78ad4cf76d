package org.simt.check;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ObjLongConsumer;
import org.simt.execute.warp.MemoryAccess;

/**
 * A block's reads of shared memory that nobody has written since the last barrier. They race with
 * nothing so far, and nearly always the next barrier comes before the next write. So they are put
 * aside a warp at a time, and their stamps are left lane by lane only if a write comes first. In a
 * cluster no read is quiet, since a block's barrier does not hold the others back.
 */
final class QuietReads {
  private static final class Read {
    final MemoryAccess access = new MemoryAccess();
    long stamp;
  }

  /** The room that all the blocks of a launch share. */
  static final class Pool {
    private static final int MAX_READS = 1 << 14;

    private final ArrayDeque<Read> spare = new ArrayDeque<>();
    private int lent;
  }

  /** The least range that holds some accesses. */
  private static final class Span {
    long start = Long.MAX_VALUE;
    long end;

    void include(long from, long to) {
      start = Math.min(start, from);
      end = Math.max(end, to);
    }

    boolean overlaps(long from, long to) {
      return from < end && to > start;
    }
  }

  private final Pool pool;
  private final List<Read> reads = new ArrayList<>();
  private Span read = new Span();
  private Span written = new Span();

  /** An asynchronous copy may still be in flight after a barrier. */
  private final Span copied = new Span();

  QuietReads(Pool pool) {
    this.pool = pool;
  }

  /** Puts a read aside if it is quiet and there is room, and says whether it did. */
  boolean take(MemoryAccess access, long warpStamp) {
    long from = access.lowest();
    long to = access.highest() + access.bytes;
    if (written.overlaps(from, to) || copied.overlaps(from, to) || pool.lent == Pool.MAX_READS) {
      return false;
    }
    Read kept = pool.spare.isEmpty() ? new Read() : pool.spare.removeLast();
    pool.lent++;
    kept.access.copy(access);
    kept.stamp = warpStamp;
    reads.add(kept);
    read.include(from, to);
    return true;
  }

  /** Comes before each write. If that may touch what was read, the reads are handed back. */
  void beforeWrite(
      long from, long to, boolean asynchronous, ObjLongConsumer<MemoryAccess> leaveStamps) {
    (asynchronous ? copied : written).include(from, to);
    if (read.overlaps(from, to)) {
      reads.forEach(kept -> leaveStamps.accept(kept.access, kept.stamp));
      dropReads();
    }
  }

  /** At a barrier of the whole block, or at its end, the past stops mattering. */
  void clear() {
    dropReads();
    written = new Span();
  }

  private void dropReads() {
    pool.lent -= reads.size();
    pool.spare.addAll(reads);
    reads.clear();
    read = new Span();
  }
}
