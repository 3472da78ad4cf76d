package org.simt.runtime.system;

import static org.simt.runtime.system.Picoseconds.NEVER;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.simt.execute.grid.Changes;

/**
 * The timeline: what is due to happen and when, and what has happened. Before anything happens,
 * every GPU that runs kernels is brought up to its time.
 */
final class Agenda {
  /** How far one GPU runs ahead of another: about what reaching a peer's memory takes. */
  private static final long TURN = Picoseconds.ofMicroseconds(1);

  private record Due(long time, long order, Runnable action) implements Comparable<Due> {
    @Override
    public int compareTo(Due other) {
      return time != other.time ? Long.compare(time, other.time) : Long.compare(order, other.order);
    }
  }

  final List<Device> devices = new ArrayList<>();
  final Changes changes = new Changes();
  final FunctionalLaunches functional = new FunctionalLaunches(this);

  /** How many entries are kept, so that a GPU can be used for ever. */
  int historyEntries;

  private final PriorityQueue<Due> due = new PriorityQueue<>();
  private final Deque<Entry> history = new ArrayDeque<>();
  private long now;
  private long scheduled;

  long now() {
    return now;
  }

  /** Has something happen at a time, or at once if that has passed. */
  void at(long time, Runnable action) {
    due.add(new Due(Math.max(time, now), scheduled++, action));
  }

  void record(Entry entry) {
    history.add(entry);
    while (history.size() > historyEntries) {
      history.removeFirst();
    }
  }

  List<Entry> history() {
    return List.copyOf(history);
  }

  /**
   * Lets time pass until something is so, or up to a limit.
   *
   * @param deadlockRemark what to add to the report, should only spinning warps be left
   */
  void run(BooleanSupplier done, long limit, Supplier<String> deadlockRemark) {
    while (!done.getAsBoolean()) {
      if (!functional.isEmpty() && functional.resume()) {
        continue;
      }
      Due first = due.peek();
      long next = first == null ? limit : Math.min(first.time, limit);
      Device behind = furthestBehind();
      if (behind != null && next == NEVER && allAreStuck()) {
        behind.stopDeadlocked(deadlockRemark.get(), this);
      } else if (behind != null && behind.time() < next) {
        behind.advance(isAlone(behind) ? next : Math.min(next, behind.time() + TURN), this);
      } else if (first != null && first.time <= limit) {
        due.remove();
        now = first.time;
        changes.note();
        first.action.run();
      } else if (limit != NEVER || functional.isEmpty()) {
        return;
      } else if (functional.allAreStuck()) {
        functional.stopDeadlocked(deadlockRemark.get());
      }
    }
  }

  /** Whether nothing is due, and every warp that is left is stuck. */
  boolean isBlocked() {
    return due.isEmpty() && allAreStuck();
  }

  /** The time from which there is something to simulate. */
  long frontier() {
    Device behind = furthestBehind();
    Due first = due.peek();
    return behind != null ? Math.max(now, behind.time()) : first == null ? now : first.time;
  }

  /** Stops all kernels, and drops all that was due. */
  void abandon() {
    due.clear();
    functional.abandon();
    devices.forEach(Device::abandon);
  }

  private @Nullable Device furthestBehind() {
    Device behind = null;
    for (Device device : devices) {
      if (device.timed().isBusy() && (behind == null || device.time() < behind.time())) {
        behind = device;
      }
    }
    return behind;
  }

  private boolean isAlone(Device busy) {
    return devices.stream().noneMatch(device -> device != busy && device.timed().isBusy());
  }

  private boolean allAreStuck() {
    return functional.allAreStuck()
        && devices.stream().allMatch(each -> !each.timed().isBusy() || each.timed().isStuck());
  }
}
