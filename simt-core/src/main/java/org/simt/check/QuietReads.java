package org.simt.check;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ObjLongConsumer;
import org.simt.execute.warp.MemoryAccess;

/**
 * A block's reads of shared memory that nobody has written since the last barrier. They race with
 * nothing so far, and nearly always the next barrier comes before the next write. So they are put
 * aside a warp at a time, and their stamps are left lane by lane only if a write comes first.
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

    void include(MemoryAccess access) {
      start = Math.min(start, access.lowest());
      end = Math.max(end, access.highest() + access.bytes);
    }

    boolean overlaps(MemoryAccess access) {
      return access.lowest() < end && access.highest() + access.bytes > start;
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
    if (written.overlaps(access) || copied.overlaps(access) || pool.lent == Pool.MAX_READS) {
      return false;
    }
    Read kept = pool.spare.isEmpty() ? new Read() : pool.spare.removeLast();
    pool.lent++;
    kept.access.copy(access);
    kept.stamp = warpStamp;
    reads.add(kept);
    read.include(access);
    return true;
  }

  /** Comes before each write. If that may touch what was read, the reads are handed back. */
  void beforeWrite(MemoryAccess access, ObjLongConsumer<MemoryAccess> leaveStamps) {
    (access.asynchronous ? copied : written).include(access);
    if (read.overlaps(access)) {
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
