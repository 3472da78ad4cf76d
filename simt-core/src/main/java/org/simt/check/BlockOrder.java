package org.simt.check;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.simt.execute.warp.Barriers;
import org.simt.execute.warp.Grid;
import org.simt.execute.warp.Lanes;
import org.simt.execute.warp.Scope;

/**
 * Happens-before, for the threads of one block.
 *
 * <p>The block has one time, which moves on whenever any of its threads synchronises. A clock's key
 * names a thread, a warp, a block or a {@link Channel}, and its time says that all their accesses
 * up to then are known. The two common cases need no clock: a barrier of the whole block, or of a
 * whole warp, only notes its time.
 */
final class BlockOrder {
  private static final int FIRST_WARP_KEY = 1024;
  private static final int BLOCK_KEY = FIRST_WARP_KEY + Lanes.COUNT;
  private static final int FIRST_CHANNEL_KEY = 2 * Stamps.MAX_CHANNELS;
  private static final int KEY_BITS = 12;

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

  BlockOrder(Stamps stamps, Grid grid, long index) {
    this.stamps = stamps;
    name = stamps.nameOf(index);
    warpSyncedAt = new int[grid.warpsPerBlock()];
    threads = new Knowledge[grid.warpsPerBlock() * Lanes.COUNT];
    if (grid.clusters().size() > 1) {
      // Whatever its threads tell others then says that it has started.
      syncBlock();
    }
  }

  /** A clock that has a channel's reads, or else its writes, up to a time. */
  static Clock completed(Channel channel, boolean writes, int time) {
    return Clock.ZERO.advance(channelKey(channel.block, channel.number, writes), time);
  }

  /** What stamps call the block. */
  long name() {
    return name;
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
    if (stamps.block(stamp) == name && !stamps.isAsynchronous(stamp)) {
      int time = stamps.time(stamp);
      int other = stamps.thread(stamp);
      if (time <= blockSyncedAt || (other == thread && time != stamps.never())) {
        return true;
      }
      if (warpOf(other) == warpOf(thread) && time <= warpSyncedAt[warpOf(thread)]) {
        return true;
      }
    }
    return includes(knowledge(thread).ordered(), stamp);
  }

  /** Whether the thread has seen a flag that follows the access, fenced since or not. */
  boolean isGlimpsed(long stamp, int thread) {
    return includes(knowledge(thread).glimpsed(), stamp);
  }

  /** Whether a thread has heard, if only at second hand, from another block of its cluster. */
  boolean hasHeardFrom(long block, int thread) {
    Knowledge known = knowledge(thread);
    long key = key(block, BLOCK_KEY);
    return known.ordered().timeOf(key) > 0 || known.glimpsed().timeOf(key) > 0;
  }

  /** Whether a thread has waited for any write on the channel of an asynchronous stamp. */
  boolean hasWaitedOn(long stamp, int thread) {
    long key = channelKey(stamps.block(stamp), stamps.thread(stamp), true);
    return knowledge(thread).ordered().timeOf(key) > 0;
  }

  /** The accesses that some thread of the block knows to have been made. */
  Clock knownToAny() {
    pool(0, threads.length);
    return knowledge(0).ordered().join(knowledge(0).glimpsed());
  }

  /** Changes what some lanes know. Those that knew the same still share one object. */
  @SuppressWarnings("ReferenceEquality")
  void teach(int warp, int lanes, UnaryOperator<Knowledge> lesson) {
    Knowledge before = null;
    Knowledge after = Knowledge.NONE;
    for (int rest = lanes; rest != 0; rest &= rest - 1) {
      int thread = warp * Lanes.COUNT + Lanes.first(rest);
      if (knowledge(thread) != before) {
        before = knowledge(thread);
        after = lesson.apply(before);
      }
      inform(thread, after);
    }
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
  Knowledge contribution(int warp, int lanes, int liveLanes) {
    boolean wholeWarp = (liveLanes & ~lanes) == 0;
    int time = tick();
    Clock own = wholeWarp ? Clock.ZERO.advance(warpKey(name, warp), time) : Clock.ZERO;
    for (int rest = wholeWarp ? 0 : lanes; rest != 0; rest &= rest - 1) {
      own = own.advance(key(name, warp * Lanes.COUNT + Lanes.first(rest)), time);
    }
    return pooled(warp, lanes).acquire(withBarriers(own, warp));
  }

  /** What some lanes have learned of others, between them. */
  @SuppressWarnings("ReferenceEquality")
  Knowledge pooled(int warp, int lanes) {
    Knowledge pooled = Knowledge.NONE;
    Knowledge last = pooled;
    for (int rest = lanes; rest != 0; rest &= rest - 1) {
      Knowledge known = knowledge(warp * Lanes.COUNT + Lanes.first(rest));
      pooled = known == last ? pooled : known.join(pooled);
      last = known;
    }
    return pooled;
  }

  private void informLanes(int warp, int lanes, Knowledge knowledge) {
    for (int rest = lanes; rest != 0; rest &= rest - 1) {
      inform(warp * Lanes.COUNT + Lanes.first(rest), knowledge);
    }
  }

  private void pool(int fromThread, int toThread) {
    if (informed) {
      Knowledge pooled = Knowledge.NONE;
      for (int warp = warpOf(fromThread); warp < warpOf(toThread); warp++) {
        pooled = pooled(warp, Lanes.ALL).join(pooled);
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

  boolean includes(Clock clock, long stamp) {
    long block = stamps.block(stamp);
    int thread = stamps.thread(stamp);
    int time = stamps.time(stamp);
    if (stamps.isAsynchronous(stamp)) {
      return time <= clock.timeOf(channelKey(block, thread, stamps.manner(stamp).writes()));
    }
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

  private static long channelKey(long block, int channel, boolean writes) {
    return key(block, FIRST_CHANNEL_KEY + 2 * channel + (writes ? 1 : 0));
  }

  private static long key(long block, int member) {
    return (block << KEY_BITS) | member;
  }
}
