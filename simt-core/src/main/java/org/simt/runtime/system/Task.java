package org.simt.runtime.system;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An operation that the host has queued. It starts when all that it follows has ended. Some time
 * after its own end it is <i>seen</i>: the host has waited for it, so whatever the host does next
 * follows it too.
 */
public abstract class Task {
  final Device device;
  final String label;
  String stream = "";

  /** How many tasks the host had queued before it. */
  long number;

  long start = Picoseconds.NEVER;
  long end = Picoseconds.NEVER;
  boolean seen;

  private final List<Task> before = new ArrayList<>();
  private final List<Task> after = new ArrayList<>();
  private int awaited;
  private long earliest;

  Task(Device device, String label) {
    this.device = device;
    this.label = label;
  }

  /** False for ever if the task was abandoned. */
  boolean hasEnded() {
    return end != Picoseconds.NEVER;
  }

  public boolean isSeen() {
    return seen;
  }

  /** Whether it has ended or was abandoned, so that waiting for it would simulate nothing. */
  public boolean isOver() {
    return seen || hasEnded();
  }

  /** Orders this task, which has not been queued yet, after one that has. */
  public void follow(Task earlier) {
    if (!earlier.seen) {
      before.add(earlier);
      if (!earlier.hasEnded()) {
        earlier.after.add(this);
        awaited++;
      }
    }
  }

  /** Whether it costs the host a call to the driver, and the GPU time. */
  boolean takesTime() {
    return true;
  }

  /** Does the work from the present time, and sees to it that {@link #finish} is called. */
  abstract void run(Agenda agenda);

  final void queue(Agenda agenda, long time) {
    earliest = time;
    startIfFree(agenda);
  }

  final void finish(Agenda agenda, @Nullable Entry entry) {
    end = agenda.now();
    if (entry != null) {
      agenda.record(entry);
    }
    for (Task next : after) {
      next.awaited--;
      next.startIfFree(agenda);
    }
    after.clear();
  }

  final void markSeen() {
    seen = true;
    before.clear();
    after.clear();
  }

  /** These tasks and all that they follow, however indirectly, without those that are seen. */
  static Set<Task> withAncestors(Collection<? extends Task> tasks) {
    Set<Task> found = new HashSet<>();
    Deque<Task> rest = new ArrayDeque<>(tasks);
    while (!rest.isEmpty()) {
      Task task = rest.pop();
      if (!task.seen && found.add(task)) {
        rest.addAll(task.before);
      }
    }
    return found;
  }

  private void startIfFree(Agenda agenda) {
    if (awaited == 0) {
      agenda.at(
          earliest,
          () -> {
            start = agenda.now();
            run(agenda);
          });
    }
  }
}
