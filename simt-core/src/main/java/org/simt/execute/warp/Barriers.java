package org.simt.execute.warp;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A block's sixteen barriers. A warp arrives once all its live lanes have, and then counts as 32
 * threads. A barrier of the whole block does not wait for threads that have exited.
 */
public final class Barriers {
  public static final int COUNT = 16;

  /** The thread count of a barrier that states none. */
  public static final int WHOLE_BLOCK = 0;

  private static final class Barrier {
    /** For each warp, the lanes that have come since it last arrived as a whole. */
    final int[] lanes;

    int arrivals;
    int arrivedWarps;
    int threads;
    int voters;
    int votesFor;

    Barrier(int warps) {
      lanes = new int[warps];
    }
  }

  private final Block block;
  private final @Nullable Barrier[] barriers = new Barrier[COUNT];
  private int inUse;
  private int releasedVoters;
  private int releasedVotesFor;

  Barriers(Block block) {
    this.block = block;
  }

  void reset() {
    for (; inUse != 0; inUse &= inUse - 1) {
      Barrier barrier = barrier(Integer.numberOfTrailingZeros(inUse));
      Arrays.fill(barrier.lanes, 0);
      rearm(barrier);
    }
  }

  /** Lanes arrive and go on. */
  public void arrive(Warp warp, int lanes, int id, int threads) {
    count(warp, lanes, id, threads, false);
  }

  /** Lanes arrive and wait; {@code reduction}, if any, then gives them their result. */
  public void sync(Warp warp, int lanes, int id, int threads, @Nullable Continuation reduction) {
    warp.paths().block(lanes, id, 0, reduction);
    count(warp, lanes, id, threads, true);
  }

  /** Adds lanes' predicates to a barrier's reduction, before they {@link #sync}. */
  public void vote(int id, int lanes, int trueLanes) {
    Barrier barrier = barrier(id);
    barrier.voters += Integer.bitCount(lanes);
    barrier.votesFor += Integer.bitCount(lanes & trueLanes);
  }

  /** While a barrier releases its waiters: how many threads voted. */
  public int voters() {
    return releasedVoters;
  }

  /** While a barrier releases its waiters: how many threads voted true. */
  public int votesFor() {
    return releasedVotesFor;
  }

  private void count(Warp warp, int lanes, int id, int threads, boolean waits) {
    ExecutionListener listener = block.processor().listener();
    if (listener != null) {
      listener.arrived(warp, lanes, id, threads, waits);
    }
    Barrier barrier = barrier(id);
    inUse |= 1 << id;
    barrier.threads = threads;
    barrier.lanes[warp.index()] |= lanes;
    update(warp, id, barrier);
  }

  void lanesExited(Warp warp) {
    for (int rest = inUse; rest != 0; rest &= rest - 1) {
      int id = Integer.numberOfTrailingZeros(rest);
      update(warp, id, barrier(id));
    }
  }

  private void update(Warp warp, int id, Barrier barrier) {
    int come = barrier.lanes[warp.index()];
    if (come != 0 && (warp.paths().liveLanes() & ~come) == 0) {
      barrier.lanes[warp.index()] = 0;
      barrier.arrivals++;
      barrier.arrivedWarps |= 1 << warp.index();
    }
    int expected =
        barrier.threads == WHOLE_BLOCK ? block.liveWarps() * Lanes.COUNT : barrier.threads;
    if (barrier.arrivals > 0 && barrier.arrivals * Lanes.COUNT >= expected) {
      release(warp, id, barrier);
    }
  }

  private void release(Warp executing, int id, Barrier barrier) {
    ExecutionListener listener = block.processor().listener();
    if (listener != null) {
      listener.barrierReleased(block, id);
    }
    releasedVoters = barrier.voters;
    releasedVotesFor = barrier.votesFor;
    for (int rest = barrier.arrivedWarps; rest != 0; rest &= rest - 1) {
      Warp warp = block.warps()[Integer.numberOfTrailingZeros(rest)];
      if (warp == executing) {
        warp.paths().release(warp, id, Lanes.ALL);
      } else {
        warp.release(id);
      }
    }
    rearm(barrier);
  }

  private static void rearm(Barrier barrier) {
    barrier.arrivals = 0;
    barrier.arrivedWarps = 0;
    barrier.voters = 0;
    barrier.votesFor = 0;
  }

  private Barrier barrier(int id) {
    Barrier barrier = barriers[id];
    if (barrier == null) {
      barrier = new Barrier(block.warps().length);
      barriers[id] = barrier;
    }
    return barrier;
  }
}
