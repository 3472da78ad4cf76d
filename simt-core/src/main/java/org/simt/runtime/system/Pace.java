package org.simt.runtime.system;

import java.util.List;
import java.util.function.BooleanSupplier;

/**
 * Moves a machine on in steps, for a client that goes on meanwhile and may itself release the work
 * that is queued. So warps that spin are no deadlock until the client gives up.
 */
public final class Pace {
  private static final long STEP = Picoseconds.ofMicroseconds(50);

  private final Host host;

  public Pace(Host host) {
    this.host = host;
  }

  /** Simulates for a while, or until something is so. The host's clock stays where it is. */
  public void step(BooleanSupplier done) {
    host.simulate(() -> done.getAsBoolean() || isBlocked(), host.agenda.frontier() + STEP);
  }

  /** Lets some of the host's time pass. */
  public void spend(double microseconds) {
    host.time += Picoseconds.ofMicroseconds(microseconds);
  }

  /** Has tasks queued for the price of one, as a graph's are. */
  public void inOneCall(Runnable queueing) {
    host.inOneCall(queueing);
  }

  /**
   * Has tasks queued as if by a GPU, ahead of what follows a {@link Gate}. They cost the host no
   * time, and the checker does not compare them with the copies that are queued.
   */
  public void insert(Runnable queueing) {
    host.insert(queueing);
  }

  /** Simulates up to the host's time, or until something is so. */
  public void catchUp(BooleanSupplier done) {
    host.simulate(() -> done.getAsBoolean() || isBlocked(), host.time);
  }

  /** Simulates with no end, so that warps which are stuck end in a deadlock. */
  public void force(BooleanSupplier done) {
    host.simulate(done, Picoseconds.NEVER);
  }

  /** Whether nothing more happens until a {@link Gate} opens, memory changes or work is queued. */
  public boolean isBlocked() {
    return host.agenda.isBlocked();
  }

  /** Counts all that has happened which could release a spinning warp. */
  public long changes() {
    return host.agenda.changes.count();
  }

  /** The tasks that the host has not waited for, oldest first. This is a view. */
  public List<Task> backlog() {
    return host.unseen();
  }

  /** As {@link Host#await}. */
  public void await(List<? extends Task> tasks) {
    host.await(tasks);
  }

  /** Drops every task that has not ended. */
  public void abandon() {
    host.abandon();
  }
}
