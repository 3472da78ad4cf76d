package org.simt.runtime.system;

/**
 * How a GPU's cycles lie on the timeline, from when it last was idle.
 *
 * @param origin the time of cycle zero, had the clock never stood still
 */
public record SmClock(long origin, double picosecondsPerCycle) {
  public long timeOf(long cycle) {
    return origin + Math.round((double) cycle * picosecondsPerCycle);
  }

  /** The first cycle that does not begin before a time. */
  long cycleAt(long time) {
    return time == Picoseconds.NEVER
        ? Long.MAX_VALUE
        : (long) Math.ceil((double) (time - origin) / picosecondsPerCycle);
  }

  /** This clock, set so that a cycle begins at a time. */
  SmClock setTo(long cycle, long time) {
    return new SmClock(origin + time - timeOf(cycle), picosecondsPerCycle);
  }
}
