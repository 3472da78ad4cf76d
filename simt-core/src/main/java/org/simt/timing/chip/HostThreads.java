package org.simt.timing.chip;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.locks.LockSupport;

/**
 * Runs the independent parts of one phase of a window on several host threads, the caller's among
 * them. Phases follow each other within microseconds, so a thread spins for a while before it
 * parks.
 */
public final class HostThreads implements AutoCloseable {
  /** One part of a phase. It must not throw. */
  interface Part {
    void run(int index, int hostThread);
  }

  private static final long SPIN_NANOSECONDS = 200_000;

  /**
   * Each thread has a share of the parts, the same in every window, so that they stay in its core's
   * cache. When it has done its own it helps with the others'.
   */
  private static final class Phase {
    /** The threads' counts lie this far apart, each in a cache line of its own. */
    private static final int SPACING = 16;

    private final Part part;
    private final int parts;
    private final int threads;
    private final boolean backwards;
    private final AtomicIntegerArray claimed;
    private final AtomicInteger finished = new AtomicInteger();

    Phase(Part part, int parts, int threads, boolean backwards) {
      this.part = part;
      this.parts = parts;
      this.threads = threads;
      this.backwards = backwards;
      claimed = new AtomicIntegerArray(threads * SPACING);
    }

    void help(int hostThread) {
      int done = 0;
      for (int step = 0; step < threads; step++) {
        int owner = (hostThread + step) % threads;
        int first = parts * owner / threads;
        int size = parts * (owner + 1) / threads - first;
        for (int taken; (taken = claimed.getAndIncrement(owner * SPACING)) < size; done++) {
          part.run(first + (backwards ? size - 1 - taken : taken), hostThread);
        }
      }
      finished.addAndGet(done);
    }

    boolean isFinished() {
      return finished.get() == parts;
    }
  }

  private final Thread[] workers;
  private volatile Phase phase = new Phase((index, thread) -> {}, 0, 0, false);
  private volatile boolean closed;
  private boolean started;

  public HostThreads(int count) {
    workers = new Thread[count - 1];
    for (int i = 0; i < workers.length; i++) {
      int hostThread = i + 1;
      workers[i] = new Thread(() -> work(hostThread), "simt-" + hostThread);
      workers[i].setDaemon(true);
    }
  }

  public int count() {
    return workers.length + 1;
  }

  /** Runs parts 0 to {@code parts - 1}; on the caller's thread alone unless {@code shared}. */
  void run(int parts, Part part, boolean shared, boolean backwards) {
    if (!shared || workers.length == 0 || parts < 2) {
      for (int index = 0; index < parts; index++) {
        part.run(backwards ? parts - 1 - index : index, 0);
      }
      return;
    }
    Phase current = new Phase(part, parts, count(), backwards);
    phase = current;
    for (Thread worker : workers) {
      if (started) {
        LockSupport.unpark(worker);
      } else {
        worker.start();
      }
    }
    started = true;
    current.help(0);
    for (int spins = 0; !current.isFinished(); spins++) {
      pause(spins);
    }
  }

  private void work(int hostThread) {
    while (!closed) {
      Phase current = phase;
      current.help(hostThread);
      long idleSince = System.nanoTime();
      for (int spins = 0; phase == current && !closed; spins++) {
        if (System.nanoTime() - idleSince < SPIN_NANOSECONDS) {
          pause(spins);
        } else {
          LockSupport.park();
        }
      }
    }
  }

  /** With more threads than cores, the one that is awaited may need this core. */
  @SuppressWarnings("ThreadPriorityCheck")
  static void pause(int spins) {
    if (spins % 256 == 255) {
      Thread.yield();
    } else {
      Thread.onSpinWait();
    }
  }

  @Override
  public void close() {
    closed = true;
    for (Thread worker : workers) {
      LockSupport.unpark(worker);
    }
  }
}
