package org.simt.timing.chip;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.simt.execute.warp.Warp;
import org.simt.timing.sm.Sm;

/** The SMs of a chip, and what is asked of them all. Each is built when it first gets a block. */
final class SmArray {
  private final @Nullable Sm[] sms;
  private final IntFunction<Sm> builder;

  SmArray(int count, IntFunction<Sm> builder) {
    sms = new Sm[count];
    this.builder = builder;
  }

  Sm get(int id) {
    if (sms[id] == null) {
      sms[id] = builder.apply(id);
    }
    return requireNonNull(sms[id]);
  }

  /** Does something to each that has been built, in order of number. */
  void forEach(Consumer<Sm> action) {
    for (Sm sm : sms) {
      if (sm != null) {
        action.accept(sm);
      }
    }
  }

  /** The first cycle at which any has something to do. */
  long nextCycle() {
    long next = Long.MAX_VALUE;
    for (Sm sm : sms) {
      next = sm == null ? next : Math.min(next, sm.nextCycle());
    }
    return next;
  }

  /** Adds those of a range of numbers to a list, if any has something to do before a cycle. */
  boolean addIfAnyDue(int first, int end, long endCycle, List<Sm> due) {
    boolean any = false;
    for (int id = first; id < end; id++) {
      Sm sm = sms[id];
      any |= sm != null && sm.nextCycle() < endCycle;
    }
    for (int id = first; any && id < end; id++) {
      Sm sm = sms[id];
      if (sm != null) {
        due.add(sm);
      }
    }
    return any;
  }

  /** Whether an asynchronous operation will yet signal an mbarrier. */
  boolean willSignal() {
    for (Sm sm : sms) {
      if (sm != null && sm.willSignal()) {
        return true;
      }
    }
    return false;
  }

  long issuedFor(TimedLaunch launch) {
    long issued = 0;
    for (Sm sm : sms) {
      issued += sm == null ? 0 : sm.issuedFor(launch.grid);
    }
    return issued;
  }

  List<Warp> residentWarps(TimedLaunch launch) {
    List<Warp> warps = new ArrayList<>();
    forEach(sm -> warps.addAll(sm.residentWarps()));
    warps.removeIf(warp -> warp.grid().id() != launch.running().grid().id());
    return warps;
  }
}
