package org.simt.check;

import org.simt.execute.warp.Lanes;

/**
 * Packs who made an access, where and when into one long, a <i>stamp</i>, which is never zero. The
 * fields are as wide as the launch needs, and time has the rest. The stamp of an asynchronous
 * operation has its {@link Channel} in place of a thread, and that channel's time.
 */
final class Stamps {
  static final long NONE = 0;

  private static final int THREAD_BITS = 10;
  static final int MAX_CHANNELS = 1 << THREAD_BITS;
  private static final int MIN_TIME_BITS = 12;
  private static final int MAX_TIME_BITS = 31;

  // From the lowest bit up: time, manner, pc, thread, block.
  private final int mannerShift;
  private final int pcShift;
  private final int threadShift;
  private final int blockShift;

  Stamps(long blocks, int instructions) {
    int pcBits = bitsFor(instructions);
    int left = Long.SIZE - 1 - THREAD_BITS - pcBits - Manner.BITS;
    mannerShift = Math.max(MIN_TIME_BITS, Math.min(MAX_TIME_BITS, left - bitsFor(blocks)));
    pcShift = mannerShift + Manner.BITS;
    threadShift = pcShift + pcBits;
    blockShift = threadShift + THREAD_BITS;
  }

  /** The time of an access that nothing can be ordered after: a copy that is still in flight. */
  int never() {
    return (int) ((1L << mannerShift) - 1);
  }

  /** What stamps call a block. In a grid too large for the field, far-apart blocks share a name. */
  long nameOf(long blockIndex) {
    return blockIndex & (Long.MAX_VALUE >>> blockShift);
  }

  /** The stamp of a warp's lane 0. */
  long of(long block, int warp, int pc, Manner manner, int time) {
    return (block << blockShift)
        | (((long) warp * Lanes.COUNT) << threadShift)
        | ((long) pc << pcShift)
        | ((long) manner.ordinal() << mannerShift)
        | time;
  }

  /** The stamp of an operation that is complete when a channel has reached this time. */
  long of(Channel channel, int pc, Manner manner, int time) {
    int kept = channel.number == Channel.UNNAMED ? 0 : Math.min(time, never() - 1);
    return inLane(of(channel.block, 0, pc, manner, kept), channel.number);
  }

  boolean isAsynchronous(long stamp) {
    return ((int) (stamp >>> mannerShift) & ((1 << Manner.BITS) - 1))
        >= Manner.ASYNC_READ.ordinal();
  }

  /** What the stamps of one instruction in one thread or channel have in common. */
  long withoutTime(long stamp) {
    return stamp & ~never();
  }

  long inLane(long stampOfLaneZero, int lane) {
    return stampOfLaneZero | ((long) lane << threadShift);
  }

  long block(long stamp) {
    return stamp >>> blockShift;
  }

  int thread(long stamp) {
    return (int) (stamp >>> threadShift) & ((1 << THREAD_BITS) - 1);
  }

  int pc(long stamp) {
    return (int) ((stamp & ((1L << threadShift) - 1)) >>> pcShift);
  }

  Manner manner(long stamp) {
    return Manner.numbered((int) (stamp >>> mannerShift) & ((1 << Manner.BITS) - 1));
  }

  int time(long stamp) {
    return (int) stamp & never();
  }

  /** How far apart two threads are: 0 if the same, 1 in one warp, 2 in one block, or else 3. */
  int distance(long stamp, long other) {
    long difference = (stamp ^ other) >>> threadShift;
    if (difference < Lanes.COUNT && !isAsynchronous(stamp) && !isAsynchronous(other)) {
      return difference == 0 ? 0 : 1;
    }
    return difference < 1 << THREAD_BITS ? 2 : 3;
  }

  private static int bitsFor(long count) {
    return Long.SIZE - Long.numberOfLeadingZeros(count - 1);
  }
}
