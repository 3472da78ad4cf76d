package org.simt.timing.lsu;

import static org.simt.timing.lsu.LoadStoreUnit.PENDING;

/**
 * A fence that other SMs must heed asks all of L2 whether the SM's stores have landed. The question
 * queues behind all that the SM has sent, so a round lasts a fixed time, or until those requests
 * have had their replies. An SM asks once at a time, for all the warps that fence within a few
 * cycles, so a fence that comes later waits for the end of that round and then for its own.
 */
final class FenceRounds {
  private static final long NOBODY = Long.MAX_VALUE;

  private final LsuSpec.Fence spec;
  private final long[] roundOfWarp = new long[LoadStoreUnit.WARP_SLOTS];

  private long requestsInFlight;
  private long latestReply;

  // The round that started last.
  private long round;
  private long start = Long.MIN_VALUE / 2;
  private long end = Long.MIN_VALUE / 2;
  private long repliesAwaited;

  private long previousEnd;

  /** Since when a fence has waited for the next round, or {@link #NOBODY}. */
  private long nextWantedAt = NOBODY;

  FenceRounds(LsuSpec.Fence spec) {
    this.spec = spec;
  }

  void requested() {
    requestsInFlight++;
  }

  /** Replies are counted and not told apart, as if they came in order. */
  void replied(long cycle) {
    requestsInFlight--;
    latestReply = Math.max(latestReply, cycle);
    if (repliesAwaited > 0) {
      repliesAwaited--;
      end = Math.max(end, cycle);
    }
  }

  void join(int warpSlot, long now) {
    startNextBy(now);
    if (now > start + spec.gatherCycles()) {
      nextWantedAt = Math.min(nextWantedAt, now);
      startNextBy(now);
    }
    roundOfWarp[warpSlot] = nextWantedAt == NOBODY ? round : round + 1;
  }

  /** Returns when a warp's fence ends, or {@code PENDING} if only a later window can tell. */
  long endsAt(int warpSlot, long windowEnd) {
    startNextBy(windowEnd);
    if (roundOfWarp[warpSlot] < round) {
      return previousEnd;
    }
    return roundOfWarp[warpSlot] == round && repliesAwaited == 0 ? end : PENDING;
  }

  private void startNextBy(long cycle) {
    if (repliesAwaited == 0 && Math.max(end, nextWantedAt) <= cycle) {
      round++;
      previousEnd = end;
      start = Math.max(end, nextWantedAt);
      end = Math.max(start + spec.roundCycles(), latestReply);
      repliesAwaited = requestsInFlight;
      nextWantedAt = NOBODY;
    }
  }
}
