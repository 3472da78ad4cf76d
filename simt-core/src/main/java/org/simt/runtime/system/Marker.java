package org.simt.runtime.system;

import java.util.List;
import java.util.concurrent.CancellationException;
import org.simt.diagnostic.InvalidInputException;

/** A task that does nothing but follow others: an event, or a wait for one. */
public final class Marker extends Task {
  public Marker(Device device) {
    super(device, "");
  }

  /** Makes this marker, which has not been queued yet, wait for an event. */
  public void waitFor(Marker event) {
    requireSameTimeline(event);
    follow(event);
  }

  /** Blocks the host until the event has happened. */
  public void synchronize() {
    device.host.await(List.of(this));
  }

  /** Waits for the event, and returns its time. */
  public double seconds() {
    synchronize();
    if (!hasEnded()) {
      throw new CancellationException("the work before an event of " + stream + " was dropped");
    }
    return Picoseconds.toSeconds(end);
  }

  /** Waits for both events, and returns the time from the other one to this. */
  public double secondsSince(Marker earlier) {
    requireSameTimeline(earlier);
    return seconds() - earlier.seconds();
  }

  @Override
  boolean takesTime() {
    return false;
  }

  @Override
  void run(Agenda agenda) {
    finish(agenda, null);
  }

  private void requireSameTimeline(Marker event) {
    if (event.device.host != device.host) {
      throw new InvalidInputException(
          "an event of "
              + event.stream
              + " is on another timeline, and would never happen on this one; make both GPUs with"
              + " one Machine");
    }
  }
}
