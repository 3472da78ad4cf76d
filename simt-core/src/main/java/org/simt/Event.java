package org.simt;

import java.util.List;
import java.util.concurrent.CancellationException;
import org.simt.diagnostic.InvalidInputException;
import org.simt.runtime.system.Picoseconds;
import org.simt.runtime.system.Task;

/** A point in a {@link Stream}. It is recorded once, so no two streams can wait for each other. */
public final class Event {
  private final Gpu gpu;
  private final Task marker;

  Event(Gpu gpu, Task marker) {
    this.gpu = gpu;
    this.marker = marker;
  }

  /** Waits for the event. */
  public void synchronize() {
    gpu.host().await(List.of(marker), null);
  }

  /** Waits for the event, and returns its time on the {@link Timeline}. */
  public double seconds() {
    synchronize();
    if (!marker.hasEnded()) {
      throw new CancellationException(
          "the work before an event of " + marker.stream() + " was dropped");
    }
    return Picoseconds.toSeconds(marker.end());
  }

  /** Waits for both events, and returns the time from the other one to this. */
  public double secondsSince(Event earlier) {
    earlier.taskOn(gpu.host());
    return seconds() - earlier.seconds();
  }

  Task taskOn(Host host) {
    if (gpu.host() != host) {
      throw new InvalidInputException(
          "an event of "
              + marker.stream()
              + " is on another timeline, and would never happen on this one; make both GPUs with"
              + " one Machine");
    }
    return marker;
  }
}
