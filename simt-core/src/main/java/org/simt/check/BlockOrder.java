package org.simt.check;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.simt.execute.warp.Barriers;
import org.simt.execute.warp.Block;
import org.simt.execute.warp.Lanes;
import org.simt.execute.warp.Scope;

/**
 * Happens-before, for the threads of one block.
 *
 * <p>The block has one time, which moves on whenever any of its threads synchronises. A clock's key
 * names a thread, a warp or a block, and its time says that all their accesses up to then are
 * known. The two common cases need no clock: a barrier of the whole block, or of a whole warp, only
 * notes its time.
 */
final class BlockOrder {
  private static final int FIRST_WARP_KEY = 1024;
  private static final int BLOCK_KEY = FIRST_WARP_KEY + Lanes.COUNT;
  private static final int KEY_BITS = 11;

  private final Stamps stamps;
  private final long name;
  private final int[] warpSyncedAt;
  private final Knowledge[] threads;
  private final Map<Long, Clock> flags = new HashMap<>();
  private final Knowledge[] atBarrier = new Knowledge[Barriers.COUNT];
  private final int[][] waitingLanes = new int[Barriers.COUNT][0];
  private int blockSyncedAt;
  private int now = 1;
  private boolean stampedNow;

  /** While this is false, every thread's knowledge is {@link Knowledge#NONE}. */
  private boolean informed;

  BlockOrder(Stamps stamps, Block block) {
    this.stamps = stamps;
    name = stamps.nameOf(block.index());
    warpSyncedAt = new int[block.warps().length];
    threads = new Knowledge[block.warps().length * Lanes.COUNT];
  }

  /** The stamp of an access that a warp's lane 0 makes now. */
  long stamp(int warp, int pc, Manner manner) {
    stampedNow = true;
    return stamps.of(name, warp, pc, manner, now);
  }

  /** Whether a stamped access, or {@link Stamps#NONE}, happens before what a thread does now. */
  boolean precedes(long stamp, int thread) {
    if (stamp == Stamps.NONE) {
      return true;
    }
    if (stamps.block(stamp) == name) {
      int time = stamps.time(stamp);
      int other = stamps.thread(stamp);
      if (time <= blockSyncedAt || (other == thread && time != stamps.never())) {
        return true;
      }
      if (warpOf(other) == warpOf(thread) && time <= warpSyncedAt[warpOf(thread)]) {
        return true;
      }
    }
    return informed && includes(knowledge(thread).ordered(), stamp);
  }

  /** Whether the thread has seen a flag that follows the access, fenced since or not. */
  boolean isGlimpsed(long stamp, int thread) {
    return includes(knowledge(thread).glimpsed(), stamp);
  }

  Knowledge knowledge(int thread) {
    Knowledge known = threads[thread];
    return known == null ? Knowledge.NONE : known;
  }

  void inform(int thread, Knowledge knowledge) {
    informed = true;
    threads[thread] = knowledge;
  }

  /** What the flags that this block has written announce to its own threads, by generic address. */
  Map<Long, Clock> flags() {
    return flags;
  }

  /** All that precedes the present of a thread, its own accesses included. */
  Clock history(int thread) {
    return withBarriers(knowledge(thread).ordered(), warpOf(thread))
        .advance(key(name, thread), tick());
  }

  void fence(int thread, Scope scope) {
    inform(thread, knowledge(thread).fence(history(thread), scope));
  }

  /** Some lanes of a warp meet. Lanes that have exited count as present. */
  void syncLanes(int warp, int lanes, int liveLanes) {
    if ((liveLanes & ~lanes) == 0) {
      warpSyncedAt[warp] = tick();
      pool(warp * Lanes.COUNT, (warp + 1) * Lanes.COUNT);
    } else if (Integer.bitCount(lanes) > 1) {
      informLanes(warp, lanes, contribution(warp, lanes, liveLanes));
    }
  }

  void syncBlock() {
    blockSyncedAt = tick();
    pool(0, threads.length);
  }

  /** Lanes arrive at a barrier that has a thread count. */
  void arrive(int barrier, int warp, int lanes, int liveLanes, boolean waits) {
    Knowledge brought = contribution(warp, lanes, liveLanes);
    if (waitingLanes[barrier].length == 0) {
      waitingLanes[barrier] = new int[warpSyncedAt.length];
      atBarrier[barrier] = Knowledge.NONE;
    }
    atBarrier[barrier] = brought.join(atBarrier[barrier]);
    waitingLanes[barrier][warp] |= waits ? lanes : 0;
  }

  /** That barrier is complete. */
  void release(int barrier) {
    for (int warp = 0; warp < waitingLanes[barrier].length; warp++) {
      informLanes(warp, waitingLanes[barrier][warp], atBarrier[barrier]);
      waitingLanes[barrier][warp] = 0;
    }
    atBarrier[barrier] = Knowledge.NONE;
  }

  /** What some lanes know between them, their own accesses included. */
  private Knowledge contribution(int warp, int lanes, int liveLanes) {
    boolean wholeWarp = (liveLanes & ~lanes) == 0;
    int time = tick();
    Clock own = wholeWarp ? Clock.ZERO.advance(warpKey(name, warp), time) : Clock.ZERO;
    Knowledge pooled = Knowledge.NONE;
    for (int rest = lanes; rest != 0; rest &= rest - 1) {
      int thread = warp * Lanes.COUNT + Lanes.first(rest);
      pooled = knowledge(thread).join(pooled);
      own = wholeWarp ? own : own.advance(key(name, thread), time);
    }
    return pooled.acquire(withBarriers(own, warp));
  }

  private void informLanes(int warp, int lanes, Knowledge knowledge) {
    for (int rest = lanes; rest != 0; rest &= rest - 1) {
      inform(warp * Lanes.COUNT + Lanes.first(rest), knowledge);
    }
  }

  private void pool(int fromThread, int toThread) {
    if (informed) {
      Knowledge pooled = Knowledge.NONE;
      for (int thread = fromThread; thread < toThread; thread++) {
        pooled = knowledge(thread).join(pooled);
      }
      Arrays.fill(threads, fromThread, toThread, pooled);
    }
  }

  private Clock withBarriers(Clock clock, int warp) {
    return clock
        .advance(key(name, BLOCK_KEY), blockSyncedAt)
        .advance(warpKey(name, warp), warpSyncedAt[warp]);
  }

  /**
   * Returns a time that no access so far is after, and that all later ones are. If the stamps'
   * field runs out, time stands still, which can hide a race but never invents one.
   */
  private int tick() {
    if (now == 1 || (stampedNow && now < stamps.never() - 1)) {
      now++;
      stampedNow = false;
    }
    return stampedNow ? now : now - 1;
  }

  private boolean includes(Clock clock, long stamp) {
    long block = stamps.block(stamp);
    int thread = stamps.thread(stamp);
    int time = stamps.time(stamp);
    return clock != Clock.ZERO
        && (time <= clock.timeOf(key(block, BLOCK_KEY))
            || time <= clock.timeOf(warpKey(block, warpOf(thread)))
            || time <= clock.timeOf(key(block, thread)));
  }

  private static int warpOf(int thread) {
    return thread / Lanes.COUNT;
  }

  private static long warpKey(long block, int warp) {
    return key(block, FIRST_WARP_KEY + warp);
  }

  private static long key(long block, int member) {
    return (block << KEY_BITS) | member;
  }
}
