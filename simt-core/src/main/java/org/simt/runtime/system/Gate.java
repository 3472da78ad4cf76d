package org.simt.runtime.system;

import java.util.function.Consumer;

/** Work of the client's own in a stream. It takes no time, but all that follows waits for it. */
public final class Gate extends Task {
  private final Consumer<Gate> reached;

  /** {@code reached} runs within the simulation, when all that the gate follows has ended. */
  public Gate(Device device, String label, Consumer<Gate> reached) {
    super(device, label);
    this.reached = reached;
  }

  /** Lets the stream go on. Call it once, when the gate has been reached or at any later time. */
  public void open() {
    Agenda agenda = device.host.agenda;
    if (!seen) {
      agenda.at(agenda.now(), () -> finish(agenda, null));
    }
  }

  /** In place of {@link #open}: it is reached once more after an event that is yet to happen. */
  public void reachAgainAfter(Marker event) {
    follow(event);
  }

  @Override
  boolean takesTime() {
    return false;
  }

  @Override
  void run(Agenda agenda) {
    reached.accept(this);
  }
}
