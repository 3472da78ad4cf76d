package org.simt.runtime.system;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.simt.execute.grid.LaunchCounts;
import org.simt.execute.grid.LaunchRequest;
import org.simt.profile.counter.Counter;
import org.simt.profile.counter.CounterValues;

/** A launch by the host. A functional one runs all at once, when its turn comes. */
public final class KernelTask extends Task {
  /** The launch itself, which hears how far the task has come. */
  public interface Work {
    boolean isFunctional();

    /** Whether it wants to know the copies that nothing orders before or after it. */
    boolean watchesCopies();

    LaunchRequest start();

    /** Returns the totals of all its grids. */
    CounterValues ended(LaunchCounts counts);

    /** The task has been seen or abandoned, so no further copy can be unordered with it. */
    void settle(List<Transfer> unorderedCopies);
  }

  final Work work;
  final List<Transfer> unorderedCopies = new ArrayList<>();

  public KernelTask(Device device, String label, Work work) {
    super(device, label);
    this.work = work;
  }

  @Override
  boolean takesTime() {
    return !work.isFunctional();
  }

  @Override
  void run(Agenda agenda) {
    if (work.isFunctional()) {
      ended(agenda, device.engine.runFunctional(work.start()), null);
    } else {
      device.launch(this, agenda);
    }
  }

  @Override
  void settle() {
    work.settle(unorderedCopies);
    unorderedCopies.clear();
  }

  void ended(Agenda agenda, LaunchCounts counts, @Nullable SmClock clock) {
    CounterValues totals = work.ended(counts);
    finish(
        agenda,
        new Entry(
            Entry.Kind.KERNEL,
            label,
            device.index(),
            stream,
            start,
            agenda.now(),
            totals.get(Counter.MIGRATED_BYTES),
            totals.get(Counter.PAGE_FAULTS),
            clock));
  }
}
