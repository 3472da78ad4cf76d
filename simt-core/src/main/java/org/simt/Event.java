package org.simt;

import org.simt.runtime.system.Marker;

/** A point in a {@link Stream}. It is recorded once, so no two streams can wait for each other. */
public final class Event {
  private final Marker marker;

  Event(Marker marker) {
    this.marker = marker;
  }

  /** Waits for the event. */
  public void synchronize() {
    marker.synchronize();
  }

  /** Waits for the event, and returns its time on the {@link Timeline}. */
  public double seconds() {
    return marker.seconds();
  }

  /** Waits for both events, and returns the time from the other one to this. */
  public double secondsSince(Event earlier) {
    return marker.secondsSince(earlier.marker);
  }

  Marker marker() {
    return marker;
  }
}
