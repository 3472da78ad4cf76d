package org.simt.bench.exec.cuda;

import java.util.ArrayDeque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import org.simt.bench.exec.channel.BadAddress;
import org.simt.bench.exec.channel.ProgramGone;
import org.simt.diagnostic.InvalidInputException;
import org.simt.runtime.system.Gate;
import org.simt.runtime.system.Marker;
import org.simt.runtime.system.Pace;
import org.simt.runtime.system.Task;

/**
 * When a process's queued work is simulated, and by which thread.
 *
 * <p>As in the library, nothing runs until the program waits or asks, so the simulated times do not
 * depend on the host's speed. The thread that waits simulates, and lets others call between steps.
 * But a program may also wait with no call, for a host function or for a kernel's store to shared
 * memory. If it could be doing so and has long neither queued work nor waited for any, its work
 * runs {@linkplain #attend unasked}.
 */
public final class Simulation {
  /** As on hardware, a program that is far ahead of the GPU waits. */
  private static final int MOST_QUEUED_TASKS = 2048;

  /** What a call that queues no copy or launch costs the host. It is assumed, not measured. */
  private static final double CALL_MICROSECONDS = 1;

  private static final double LONGEST_POLL_MICROSECONDS = 64;
  private static final long MILLISECOND = TimeUnit.MILLISECONDS.toNanos(1);

  /** How long spinning warps wait for another thread of the program before that is a deadlock. */
  private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(20);

  private final ReentrantLock lock = new ReentrantLock(true);
  private final CudaProcess process;
  private final Pace pace;
  private final Silence silence = new Silence();
  private final Map<Gate, BooleanSupplier> conditions = new LinkedHashMap<>();
  private final Queue<Runnable> insertions = new ArrayDeque<>();
  private @Nullable CudaError fault;
  private double pollMicroseconds = CALL_MICROSECONDS;
  private long nextExchangeNanos;

  /** Each counts as a change, though the program may have written nothing. */
  private long exchanges;

  private volatile boolean ended;

  Simulation(CudaProcess process) {
    this.process = process;
    pace = process.driver().pace();
  }

  /** As {@link #answer}, for work with no result. */
  public void serve(Runnable work) {
    answer(
        () -> {
          work.run();
          return 0;
        });
  }

  /** Does a call's work under the process's lock. */
  public long answer(LongSupplier call) {
    lock.lock();
    silence.callBegins();
    try {
      requireProgram();
      return call.getAsLong();
    } finally {
      silence.callEnds();
      lock.unlock();
    }
  }

  /** Within a call, lets go of the lock while the program's own code runs on the calling thread. */
  public long unlocked(LongSupplier programsCode) {
    silence.callEnds();
    lock.unlock();
    try {
      return programsCode.getAsLong();
    } finally {
      lock.lock();
      silence.callBegins();
    }
  }

  /** Runs work that the program may be waiting for with no call, until the process has ended. */
  public void attend() {
    for (boolean attending = false; !ended; ) {
      lock.lock();
      try {
        if (!attending || pace.isBlocked()) {
          pause(attending ? MILLISECOND : silence.allowedNanos() / 2);
        }
        boolean needed = !ended && isAwaitedSilently();
        if (needed && !attending) {
          silence.allowLess();
        }
        attending = needed;
        if (needed) {
          step(() -> false);
        }
      } finally {
        lock.unlock();
      }
    }
  }

  /**
   * Finishes all queued work, as far as it needs no program. Returns whether the program had been
   * silent for so long that hardware would have finished it too.
   */
  boolean finish() {
    boolean silent = silence.outlastsWork();
    BooleanSupplier done = areOver(List.copyOf(pace.backlog()));
    // If another thread still waits for the work, this one is cutting it short.
    while (silence.callers() == 1 && !done.getAsBoolean() && !pace.isBlocked()) {
      step(done);
    }
    return silent;
  }

  /** The process has gone. This stops what is being simulated, and closes the machine. */
  public void end() {
    ended = true;
    lock.lock();
    try {
      process.close();
    } finally {
      lock.unlock();
    }
  }

  /** Whether none of the program's own code is running: its only thread is in a call. */
  boolean isProgramStill() {
    return silence.callers() > 0 && !process.hostFunctions().isRunning() && !hasOtherThreads();
  }

  boolean isHealthy() {
    return fault == null;
  }

  /** Ends a call with the error of a kernel's fault, if there has been one. */
  public void requireHealth() {
    if (fault != null) {
      throw fault.exception();
    }
  }

  /** Lets a moment pass, and ends the call unless some events have happened by then. */
  public void requireReady(List<Marker> events) {
    BooleanSupplier done = areOver(events);
    if (!done.getAsBoolean()) {
      // The longer a program polls, the longer each poll takes, so that few are needed.
      pace.spend(pollMicroseconds);
      pollMicroseconds = Math.min(2 * pollMicroseconds, LONGEST_POLL_MICROSECONDS);
      simulate(() -> pace.catchUp(() -> mustStop() || done.getAsBoolean()));
    }
    requireHealth();
    CudaError.NOT_READY.unless(done.getAsBoolean());
    pollMicroseconds = CALL_MICROSECONDS;
    pace.await(events);
  }

  /** Shows kernels what the host has written to shared memory, and the reverse. */
  void exchange() {
    int pages = 0;
    try {
      pages = process.driver().exchange();
    } catch (BadAddress e) {
      failOn(e);
    }
    exchanges += Math.min(pages, 1);
    // Fetching the pages again must stay cheap beside the time between two exchanges.
    nextExchangeNanos = System.nanoTime() + (1 + pages) * MILLISECOND;
  }

  /**
   * Simulates until some tasks are over. If all work is blocked and nothing changes, only the
   * program can release it. That is a deadlock at once if it has no other thread, or else after
   * {@link #PATIENCE_NANOS}.
   */
  void await(List<? extends Task> tasks) {
    BooleanSupplier done = areOver(tasks);
    long changes = -1;
    long deadline = 0;
    while (!done.getAsBoolean()) {
      step(done);
      if (!done.getAsBoolean() && pace.isBlocked()) {
        if (changes != pace.changes() - exchanges || process.hostFunctions().isRunning()) {
          changes = pace.changes() - exchanges;
          deadline = System.nanoTime() + (hasOtherThreads() ? PATIENCE_NANOS : 0);
        } else if (System.nanoTime() - deadline > 0) {
          giveUp(done);
        }
        pause(MILLISECOND);
      } else if (lock.hasQueuedThreads()) {
        pause(0);
      }
    }
    pace.await(tasks);
    requireHealth();
  }

  /**
   * Is called before work is queued. Simulates a full queue until it is half empty, or until it
   * waits for the program.
   */
  void makeRoom() {
    silence.restart();
    List<Task> backlog = pace.backlog();
    if (backlog.size() > MOST_QUEUED_TASKS) {
      List<Task> older = List.copyOf(backlog.subList(0, backlog.size() - MOST_QUEUED_TASKS / 2));
      BooleanSupplier done = areOver(older);
      do {
        step(done);
      } while (!done.getAsBoolean() && !pace.isBlocked());
      pace.await(older.stream().filter(Task::isOver).toList());
      requireHealth();
    }
  }

  /** Has a gate that has been reached opened once something is so. */
  void openWhen(Gate gate, BooleanSupplier condition) {
    conditions.put(gate, condition);
    openGates();
  }

  /** From within the simulation, which cannot queue work: has it stop, and some queued. */
  void insert(Runnable queueing) {
    insertions.add(queueing);
  }

  void spendOnCall() {
    pace.spend(CALL_MICROSECONDS);
  }

  /** Is called many times a second while a kernel runs. */
  void checkpoint() {
    requireProgram();
    if (System.nanoTime() - nextExchangeNanos > 0) {
      exchange();
    }
  }

  /** From within the simulation: drops all queued work, and has every later call fail. */
  void fail(CudaError error) {
    if (fault == null) {
      fault = error;
    }
  }

  private void failOn(BadAddress lost) {
    process.session().problem("queued work uses memory that has been freed: " + lost.getMessage());
    fail(CudaError.ILLEGAL_ADDRESS);
  }

  private void giveUp(BooleanSupplier done) {
    simulate(
        () -> {
          pace.force(() -> mustStop() || done.getAsBoolean());
          if (!mustStop() && !done.getAsBoolean()) {
            process.session().problem("a stream waits for a value that nothing is left to write");
            fail(CudaError.LAUNCH_TIMEOUT);
          }
        });
  }

  private void step(BooleanSupplier done) {
    simulate(() -> pace.step(() -> mustStop() || done.getAsBoolean()));
  }

  private void simulate(Runnable some) {
    requireProgram();
    if (silence.callers() > 0) {
      silence.restart();
    }
    process.hostFunctions().collect(0);
    if (pace.isBlocked()) {
      exchange();
    }
    try {
      openGates();
      some.run();
      queueInsertions();
      openGates();
    } catch (BadAddress e) {
      failOn(e);
    } catch (InvalidInputException e) {
      process.session().problem(String.valueOf(e.getMessage()));
      fail(CudaError.LAUNCH_FAILURE);
    }
    if (fault != null) {
      pace.abandon();
      conditions.clear();
      insertions.clear();
      process.hostFunctions().fail(fault);
    }
  }

  private boolean mustStop() {
    return fault != null || !insertions.isEmpty();
  }

  private void queueInsertions() {
    try {
      while (fault == null && !insertions.isEmpty()) {
        pace.insert(insertions.remove());
      }
    } catch (CudaException refused) {
      process.session().problem("the body of a conditional node uses what has been freed");
      fail(CudaError.ILLEGAL_ADDRESS);
    }
  }

  private void openGates() {
    conditions
        .entrySet()
        .removeIf(
            held -> {
              boolean met = held.getValue().getAsBoolean();
              if (met) {
                held.getKey().open();
              }
              return met;
            });
  }

  private boolean isAwaitedSilently() {
    return silence.isTooLong()
        && (process.hostFunctions().arePending()
            || (process.allocations().anyIsShared()
                && !pace.backlog().stream().allMatch(Task::isOver)));
  }

  /** Beside the one that waits, and the one for host functions. */
  private boolean hasOtherThreads() {
    return process.memory().threads() > 2;
  }

  private void pause(long nanos) {
    lock.unlock();
    LockSupport.parkNanos(nanos);
    lock.lock();
  }

  private void requireProgram() {
    if (ended) {
      throw new ProgramGone();
    }
  }

  /** The test is made after every event of the simulation, so it looks at each task only once. */
  private static BooleanSupplier areOver(List<? extends Task> tasks) {
    Queue<Task> rest = new ArrayDeque<>(tasks);
    return () -> {
      while (!rest.isEmpty() && rest.element().isOver()) {
        rest.remove();
      }
      return rest.isEmpty();
    };
  }
}
