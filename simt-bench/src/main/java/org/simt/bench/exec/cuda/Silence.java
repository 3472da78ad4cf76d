package org.simt.bench.exec.cuda;

import java.util.concurrent.TimeUnit;

/**
 * Measures how long a program has run its own code since it last queued work or waited for some. A
 * long silence may mean that it polls memory.
 */
final class Silence {
  private static final long LONGEST_NANOS = TimeUnit.MILLISECONDS.toNanos(500);
  private static final long SHORTEST_NANOS = TimeUnit.MILLISECONDS.toNanos(2);

  private long allowedNanos = LONGEST_NANOS;
  private long lastCallEnd = System.nanoTime();
  private long nanosBeforeLastCall;
  private int callers;

  void callBegins() {
    if (callers++ == 0) {
      nanosBeforeLastCall += nanosSinceLastCall();
    }
  }

  void callEnds() {
    callers--;
    lastCallEnd = System.nanoTime();
  }

  /** How many of the program's threads are in a call. */
  int callers() {
    return callers;
  }

  /** A call has queued work, or waited for some. */
  void restart() {
    nanosBeforeLastCall = 0;
  }

  long allowedNanos() {
    return allowedNanos;
  }

  boolean isTooLong() {
    return callers == 0 && nanosBeforeLastCall + nanosSinceLastCall() > allowedNanos;
  }

  /** A program that has polled once is likely to do so again. */
  void allowLess() {
    allowedNanos = Math.max(SHORTEST_NANOS, allowedNanos / 2);
  }

  /** Whether the last call to end was so long ago that hardware would have finished its work. */
  boolean outlastsWork() {
    return nanosSinceLastCall() > LONGEST_NANOS;
  }

  private long nanosSinceLastCall() {
    return System.nanoTime() - lastCallEnd;
  }
}
