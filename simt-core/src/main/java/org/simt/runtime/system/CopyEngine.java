package org.simt.runtime.system;

import java.util.Comparator;
import java.util.PriorityQueue;

/** Does one copy at a time: of those that are free to start, the one that the host queued first. */
final class CopyEngine {
  private final PriorityQueue<Transfer> ready =
      new PriorityQueue<>(Comparator.comparingLong(copy -> copy.number));
  private boolean busy;

  void request(Transfer copy, Agenda agenda) {
    ready.add(copy);
    if (!busy) {
      beginNext(agenda);
    }
  }

  /** Chooses again once the copy that follows in the same stream has had its chance to ask. */
  void release(Agenda agenda) {
    agenda.at(agenda.now(), () -> beginNext(agenda));
  }

  void clear() {
    ready.clear();
    busy = false;
  }

  private void beginNext(Agenda agenda) {
    Transfer next = ready.poll();
    busy = next != null;
    if (next != null) {
      next.begin(agenda);
    }
  }
}
