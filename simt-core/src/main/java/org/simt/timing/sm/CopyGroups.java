package org.simt.timing.sm;

/** A warp's groups of asynchronous copies, and when each will have landed. */
final class CopyGroups {
  /**
   * Groups that are told apart. An older one shares a place with a newer, so it may wait longer.
   */
  static final int RING = 16;

  private final int[] awaitedReplies = new int[RING];
  private final long[] landings = new long[RING];
  private int open;

  /** The place of the group that copies now join. */
  int open() {
    return open;
  }

  void commit() {
    open = (open + 1) % RING;
  }

  void copyAwaitsReply() {
    awaitedReplies[open]++;
  }

  void replied(int group, long cycle) {
    awaitedReplies[group]--;
    lands(group, cycle);
  }

  void lands(int group, long cycle) {
    landings[group] = Math.max(landings[group], cycle);
  }

  /** The promise that all but the newest {@code unfinished} committed groups have landed. */
  long allBut(int unfinished) {
    long landing = 0;
    for (int age = unfinished + 1; age < RING; age++) {
      int group = (open + RING - age) % RING;
      if (awaitedReplies[group] > 0) {
        return Scoreboard.PENDING;
      }
      landing = Math.max(landing, landings[group]);
    }
    return Scoreboard.promise(landing, Producer.LONG_QUEUE);
  }
}
