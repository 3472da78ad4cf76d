package org.simt.check;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.simt.execute.program.WrittenStep;
import org.simt.execute.warp.Lanes;
import org.simt.execute.warp.MemoryAccess;
import org.simt.execute.warp.MemoryView;

/** What a warp has done ahead of its turn in the kernel as written, in the order of those turns. */
final class EarlyEvents {
  /** What is to be checked when the turn comes. */
  interface Check {
    void run(MemoryAccess access, int[] stored);
  }

  /** A check, with its own copy of the access that was under way. */
  static final class Event {
    final MemoryAccess access = new MemoryAccess();
    final int[] stored = new int[Lanes.COUNT * MemoryView.MAX_BYTES / Integer.BYTES];
    WrittenStep step;
    Check check;

    /** The lanes of the path that made it. */
    int lanes;

    private Event(WrittenStep step, Check check) {
      this.step = step;
      this.check = check;
    }
  }

  /** The latest first. */
  private final List<Event> events = new ArrayList<>(0);

  private final ArrayDeque<Event> spare;

  /** Takes its room from a pool that all the warps of a launch share. */
  EarlyEvents(ArrayDeque<Event> spare) {
    this.spare = spare;
  }

  /** Returns the event, for the caller to copy the access into. */
  Event add(WrittenStep step, int lanes, Check check) {
    Event event = spare.isEmpty() ? new Event(step, check) : spare.removeLast();
    event.step = step;
    event.check = check;
    event.lanes = lanes;
    int place = 0;
    while (place < events.size() && events.get(place).step.rank() > step.rank()) {
      place++;
    }
    events.add(place, event);
    return event;
  }

  /**
   * Removes the first event of some lanes if it ranks below a limit. It lasts until the next add.
   */
  @Nullable Event takeBefore(long rank, int lanes) {
    for (int i = events.size() - 1; i >= 0 && events.get(i).step.rank() < rank; i--) {
      if ((events.get(i).lanes & lanes) != 0) {
        spare.addLast(events.remove(i));
        return spare.getLast();
      }
    }
    return null;
  }
}
