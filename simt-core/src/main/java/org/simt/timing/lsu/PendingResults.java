package org.simt.timing.lsu;

import java.util.Arrays;

/** The instructions that wait for replies, each with a count of those still missing. */
final class PendingResults {
  private static final int NONE = -1;

  private Completions sink = (replyTag, cycle) -> {};

  /** By entry: the reply tag of an instruction, or the next free entry. */
  private int[] replyTags = {};

  private int[] missing = {};
  private long[] readyCycles = {};
  private int free = NONE;
  private int current = NONE;

  void reportTo(Completions sink) {
    this.sink = sink;
  }

  /**
   * Makes the current instruction wait for one more reply, and returns a waiter for {@link
   * #arrived}. The result can be used {@code tailCycles} after the reply.
   */
  long expect(int tailCycles) {
    if (current == NONE) {
      if (free == NONE) {
        grow();
      }
      current = free;
      free = replyTags[current];
    }
    missing[current]++;
    return (long) tailCycles << 32 | current;
  }

  /** Ends the current instruction, and returns whether it waits for anything. */
  boolean close(int replyTag, long readyCycle) {
    if (current == NONE) {
      return false;
    }
    replyTags[current] = replyTag;
    readyCycles[current] = readyCycle;
    current = NONE;
    return true;
  }

  void arrived(long waiter, long cycle) {
    int entry = (int) waiter;
    readyCycles[entry] = Math.max(readyCycles[entry], cycle + (waiter >>> 32));
    if (--missing[entry] == 0) {
      int replyTag = replyTags[entry];
      replyTags[entry] = free;
      free = entry;
      sink.complete(replyTag, readyCycles[entry]);
    }
  }

  private void grow() {
    int size = replyTags.length;
    int grown = Math.max(16, 2 * size);
    replyTags = Arrays.copyOf(replyTags, grown);
    missing = Arrays.copyOf(missing, grown);
    readyCycles = Arrays.copyOf(readyCycles, grown);
    for (int entry = size; entry < grown; entry++) {
      replyTags[entry] = entry + 1 < grown ? entry + 1 : NONE;
    }
    free = size;
  }
}
