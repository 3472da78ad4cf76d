package org.simt.runtime.system;

import java.util.ArrayList;
import java.util.List;
import org.simt.diagnostic.Finding;
import org.simt.runtime.engine.FunctionalLaunch;

/** A machine's functional launches that have not ended. They take no time, unless they spin. */
final class FunctionalLaunches {
  private record Running(KernelTask task, FunctionalLaunch launch) {}

  private final Agenda agenda;
  private final List<Running> running = new ArrayList<>();

  FunctionalLaunches(Agenda agenda) {
    this.agenda = agenda;
  }

  void start(KernelTask task, FunctionalLaunch launch) {
    Running started = new Running(task, launch);
    running.add(started);
    launch.advance();
    finishIfEnded(started);
  }

  boolean isEmpty() {
    return running.isEmpty();
  }

  boolean allAreStuck() {
    return running.stream().allMatch(each -> each.launch.isStuck());
  }

  /** Gives a turn to each that may have been released. Returns whether one has ended. */
  boolean resume() {
    int before = running.size();
    for (Running each : List.copyOf(running)) {
      if (!each.launch.isStuck()) {
        each.launch.advance();
        finishIfEnded(each);
      }
    }
    return running.size() < before;
  }

  /** Ends the oldest with a deadlock, whose message gets a last part. */
  void stopDeadlocked(String remark) {
    Running oldest = running.get(0);
    Finding found = oldest.launch.deadlock();
    oldest.launch.stop(Finding.of(found.kind(), found.location(), found.message() + remark));
    finishIfEnded(oldest);
  }

  void abandon() {
    running.forEach(each -> each.launch.end());
    running.clear();
  }

  private void finishIfEnded(Running each) {
    if (each.launch.family().ended()) {
      running.remove(each);
      each.task.ended(agenda, each.launch.family(), null);
    }
  }
}
