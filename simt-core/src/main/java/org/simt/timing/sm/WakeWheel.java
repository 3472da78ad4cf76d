package org.simt.timing.sm;

/**
 * The cycle at which each sleeping warp of an SM wakes. The next 64 cycles are a ring of warp
 * masks; warps that wake later wait outside it until their time is near.
 */
final class WakeWheel {
  static final long NEVER = Long.MAX_VALUE;

  private static final int SPAN = Long.SIZE;

  private final long[] ring = new long[SPAN];
  private final long[] farCycles = new long[Long.SIZE];
  private long occupied;
  private long far;
  private long earliestFar = NEVER;

  /** Has a warp wake at a cycle that is not before {@code now}. */
  void add(int warp, long cycle, long now) {
    if (cycle - now < SPAN) {
      ring[(int) cycle & (SPAN - 1)] |= 1L << warp;
      occupied |= 1L << cycle;
    } else {
      far |= 1L << warp;
      farCycles[warp] = cycle;
      earliestFar = Math.min(earliestFar, cycle);
    }
  }

  /** Takes back the {@link #add} of a warp that has not woken. */
  void remove(int warp, long cycle) {
    far &= ~(1L << warp);
    int index = (int) cycle & (SPAN - 1);
    ring[index] &= ~(1L << warp);
    if (ring[index] == 0) {
      occupied &= ~(1L << index);
    }
  }

  /** Removes the warps that wake now. No cycle at which one wakes may be skipped. */
  long take(long now) {
    if (earliestFar <= now) {
      bringNear(now);
    }
    int index = (int) now & (SPAN - 1);
    long warps = ring[index];
    ring[index] = 0;
    occupied &= ~(1L << index);
    return warps;
  }

  private void bringNear(long now) {
    long rest = far;
    far = 0;
    earliestFar = NEVER;
    for (; rest != 0; rest &= rest - 1) {
      int warp = Long.numberOfTrailingZeros(rest);
      add(warp, farCycles[warp], now);
    }
  }

  /** The first cycle from {@code from} on at which a warp wakes, or {@link #NEVER}. */
  long next(long from) {
    if (occupied == 0) {
      return earliestFar;
    }
    long ahead = Long.numberOfTrailingZeros(Long.rotateRight(occupied, (int) from));
    return Math.min(from + ahead, earliestFar);
  }
}
