package org.simt.execute.access;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.simt.execute.warp.MemoryView;

/**
 * The step between two windows, in which all that the SMs did to global memory takes effect, in
 * order of cycle, then SM, then issue. That order does not depend on the host's threads, so neither
 * does any result.
 */
public final class WindowBoundary {
  private final DeviceRuntime runtime;
  private final List<WindowLog> logs = new ArrayList<>();
  private final List<SmMemory> views = new ArrayList<>();

  /**
   * Working space of the counting sort. An element of the order is an SM and an entry of its log.
   */
  private int[] nextByCycle = {};

  private long[] order = {};

  public WindowBoundary(DeviceRuntime runtime) {
    this.runtime = runtime;
  }

  /** The view for one more SM. Within a cycle, SMs take effect in the order of these calls. */
  public MemoryView newView() {
    WindowLog log = new WindowLog(runtime.memory());
    SmMemory view = new SmMemory(runtime, log);
    logs.add(log);
    views.add(view);
    return view;
  }

  /**
   * Applies and empties every SM's log, and delivers the results that waited. No SM may run
   * meanwhile. If a call to the runtime faults, what comes after it is dropped.
   */
  public void apply() {
    int count = sortEntries();
    for (int i = 0; i < count; i++) {
      int sm = (int) (order[i] >>> Integer.SIZE);
      views.get(sm).apply(logs.get(sm).entry((int) order[i]));
    }
  }

  /** Returns whether any SM has changed a value in any space since this was last asked. */
  public boolean takeChanged() {
    boolean changed = false;
    for (SmMemory view : views) {
      changed |= view.takeChanged();
    }
    return changed;
  }

  /** Moves the logs' entries into {@link #order}, and returns how many there are. */
  private int sortEntries() {
    int count = 0;
    long firstCycle = Long.MAX_VALUE;
    long lastCycle = Long.MIN_VALUE;
    for (int sm = 0; sm < logs.size(); sm++) {
      WindowLog log = logs.get(sm);
      if (log.size() > 0) {
        count += log.size();
        firstCycle = Math.min(firstCycle, log.cycleOf(0));
        lastCycle = Math.max(lastCycle, log.cycleOf(log.size() - 1));
      }
    }
    if (count == 0) {
      return 0;
    }
    findWhereCyclesStart(firstCycle, Math.toIntExact(lastCycle - firstCycle + 1));
    if (order.length < count) {
      order = new long[2 * count];
    }
    for (int sm = 0; sm < logs.size(); sm++) {
      WindowLog log = logs.get(sm);
      for (int i = 0; i < log.size(); i++) {
        order[nextByCycle[(int) (log.cycleOf(i) - firstCycle)]++] = ((long) sm << Integer.SIZE) | i;
      }
      log.clear();
    }
    return count;
  }

  private void findWhereCyclesStart(long firstCycle, int cycles) {
    if (nextByCycle.length <= cycles) {
      nextByCycle = new int[2 * cycles];
    }
    Arrays.fill(nextByCycle, 0, cycles + 1, 0);
    for (int sm = 0; sm < logs.size(); sm++) {
      WindowLog log = logs.get(sm);
      for (int i = 0; i < log.size(); i++) {
        nextByCycle[(int) (log.cycleOf(i) - firstCycle) + 1]++;
      }
    }
    for (int cycle = 1; cycle < cycles; cycle++) {
      nextByCycle[cycle] += nextByCycle[cycle - 1];
    }
  }
}
