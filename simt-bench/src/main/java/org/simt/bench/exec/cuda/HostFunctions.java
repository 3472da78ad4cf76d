package org.simt.bench.exec.cuda;

import java.util.ArrayDeque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.simt.bench.exec.channel.Connection;
import org.simt.runtime.system.Gate;

/**
 * Runs a process's host functions, one at a time, on the thread that the stand-in keeps for them.
 *
 * <p>One takes no simulated time. The simulation stands still until it returns, so that results do
 * not depend on the host's speed; unless that takes so long that it may be waiting for other work.
 */
public final class HostFunctions {
  private static final int PATIENCE_MILLIS = 250;

  /** One time that a function was queued. */
  private static final class Run {
    final HostFunction work;
    @Nullable Gate gate;
    int status;

    Run(HostFunction work) {
      this.work = work;
    }
  }

  private final CudaProcess process;
  private final Connection service;
  private final Semaphore returns = new Semaphore(0);
  private final Set<Run> queued = new LinkedHashSet<>();

  /** The first of these is running. */
  private final Queue<Run> reached = new ArrayDeque<>();

  HostFunctions(CudaProcess process, Connection service) {
    this.process = process;
    this.service = service;
  }

  /** Notes, without the lock, that the running function has returned. */
  public void returned() {
    returns.release();
  }

  void enqueue(HostFunction work, CudaStream stream) {
    Run run = new Run(work);
    queued.add(run);
    stream.queue().hold("host function", gate -> reach(run, gate));
  }

  /** Runs a function that is in no stream. */
  void start(HostFunction work) {
    reach(new Run(work), null);
  }

  boolean isRunning() {
    return !reached.isEmpty();
  }

  boolean arePending() {
    return isRunning() || !queued.isEmpty();
  }

  /** Lets the streams go on whose functions have returned, or do so within some time. */
  void collect(int millis) {
    try {
      while (isRunning() && returns.tryAcquire(millis, TimeUnit.MILLISECONDS)) {
        Gate gate = reached.remove().gate;
        process.simulation().exchange();
        if (gate != null) {
          gate.open();
        }
        startFirst();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** After a fault, callbacks are told of it, and other functions never run. */
  void fail(CudaError error) {
    for (Run run : List.copyOf(queued)) {
      if (run.work.callbackStream() != null) {
        run.status = error.code();
        reach(run, null);
      }
    }
    queued.clear();
  }

  private void reach(Run run, @Nullable Gate gate) {
    run.gate = gate;
    queued.remove(run);
    reached.add(run);
    if (reached.size() == 1) {
      startFirst();
      collect(PATIENCE_MILLIS);
    }
  }

  private void startFirst() {
    Run run = reached.peek();
    if (run != null) {
      process.simulation().exchange();
      process.output().flush(service);
      Long stream = run.work.callbackStream();
      long data = run.work.data();
      service.startCall(run.work.function(), stream == null ? data : stream, run.status, data);
    }
  }
}
