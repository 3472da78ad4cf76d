package org.simt.memory.network;

/**
 * A resource that serves one unit of work after another, in order. It is only the time at which it
 * is next free: a queue in front of it would give the same answers.
 */
public final class Port {
  private long ticksAUnit;
  private long freeAtTick;

  /** Makes an idle port that takes a possibly fractional number of SM cycles for each unit. */
  public Port(double cyclesAUnit) {
    retime(cyclesAUnit);
  }

  /** Gives later work another rate, since an SM cycle has another length. */
  public void retime(double cyclesAUnit) {
    ticksAUnit = Ticks.of(cyclesAUnit);
  }

  /** Queues work that arrives at {@code cycle}, and returns the cycle in which it starts. */
  public long reserve(long cycle, int units) {
    long start = Math.max(Ticks.at(cycle), freeAtTick);
    freeAtTick = start + units * ticksAUnit;
    return Ticks.cycle(start);
  }

  /** Returns the cycle in which all queued work ends. */
  public long freeAt() {
    return Ticks.cycle(freeAtTick);
  }
}
