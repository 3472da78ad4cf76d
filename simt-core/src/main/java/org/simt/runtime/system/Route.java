package org.simt.runtime.system;

import java.util.List;

/** The way from one memory to another. Bytes stream through all its channels at once. */
record Route(Entry.Kind kind, long latency, List<Channel> channels) {
  /** Queues bytes at a time, and returns when the last has passed; the latency comes on top. */
  long carry(long time, long bytes) {
    long passed = time;
    for (int i = 0; i < channels.size(); i++) {
      passed = Math.max(passed, channels.get(i).carry(time, bytes));
    }
    return passed;
  }
}
