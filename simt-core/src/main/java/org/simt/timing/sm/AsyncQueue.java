package org.simt.timing.sm;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A warp's asynchronous operations of one kind, and what waits for them to complete.
 *
 * <p>Operations join the open <em>batch</em>. A commit closes it, and so does a signal. A batch is
 * complete when its own operations and all earlier batches are, which may be known only once memory
 * has replied. Batches are numbered in order, and kept for as long as they may be incomplete.
 */
final class AsyncQueue {
  private static final class Batch {
    int awaitedReplies;
    long completesAt;
    boolean endsGroup;
    SignalQueue.@Nullable Entry signal;
  }

  private final SignalQueue signals;
  private Batch[] ring = {new Batch()};
  private int oldest;

  /** The first batch whose cycle of completion is not known. */
  private int unsettled;

  private int open;

  /** When all the batches before {@link #unsettled} are complete. */
  private long settledAt;

  AsyncQueue(SignalQueue signals) {
    this.signals = signals;
  }

  /** The batch that operations now join. */
  int open() {
    return open;
  }

  /** Adds an operation that completes at a known cycle. */
  void add(long cycle) {
    batch(open).completesAt = Math.max(batch(open).completesAt, cycle);
  }

  /** Adds an operation whose cycle {@link #replied} will give. */
  void addPending() {
    batch(open).awaitedReplies++;
  }

  /** Takes the cycle of a pending operation. The low bits of its batch's number are enough. */
  void replied(int number, long cycle) {
    Batch batch = batch(number);
    batch.awaitedReplies--;
    batch.completesAt = Math.max(batch.completesAt, cycle);
    settle();
  }

  /** Makes a group of the operations that are in none. */
  void commit(long now) {
    close(true, null, now);
  }

  /** Has a signal sent when all the operations so far are complete. */
  void signal(SignalQueue.Entry signal, long now) {
    close(false, signal, now);
  }

  /** The promise that all but the newest {@code unfinished} groups are complete. */
  long allBut(int unfinished) {
    int newer = 0;
    for (int number = open - 1; number - oldest >= 0; number--) {
      if (batch(number).endsGroup && newer++ == unfinished) {
        return number - unsettled >= 0
            ? Scoreboard.PENDING
            : Scoreboard.promise(batch(number).completesAt, Producer.LONG_QUEUE);
      }
    }
    return 0;
  }

  private void close(boolean endsGroup, SignalQueue.@Nullable Entry signal, long now) {
    batch(open).endsGroup = endsGroup;
    batch(open).signal = signal;
    while (oldest != unsettled && batch(oldest).completesAt <= now) {
      oldest++;
    }
    if (open + 1 - oldest == ring.length) {
      grow();
    }
    batch(++open).completesAt = 0;
    settle();
  }

  private void settle() {
    for (; unsettled != open && batch(unsettled).awaitedReplies == 0; unsettled++) {
      Batch batch = batch(unsettled);
      settledAt = Math.max(settledAt, batch.completesAt);
      batch.completesAt = settledAt;
      if (batch.signal != null) {
        signals.schedule(batch.signal, settledAt);
      }
    }
  }

  private void grow() {
    Batch[] grown = new Batch[2 * ring.length];
    Arrays.setAll(grown, index -> new Batch());
    for (int number = oldest; number - open <= 0; number++) {
      grown[number & (grown.length - 1)] = batch(number);
    }
    ring = grown;
  }

  private Batch batch(int number) {
    return ring[number & (ring.length - 1)];
  }
}
