package org.simt.bench.exec.cuda;

import java.util.List;
import org.simt.runtime.system.Marker;

/** The work of a node that runs one of its own graphs, or none, as a condition says. */
public record Conditional(Condition condition, Kind kind, List<Graph> bodies) implements Work {
  /** {@code cudaGraphConditionalNodeType}. */
  public enum Kind {
    IF(2),
    WHILE(1),
    SWITCH(1 << 16);

    private final int mostBodies;

    Kind(int mostBodies) {
      this.mostBodies = mostBodies;
    }

    /** Refuses an unknown kind, and a number of bodies that it cannot have. */
    public static Kind of(int number, int bodies) {
      CudaError.INVALID_VALUE.unless(
          number >= 0
              && number < values().length
              && bodies > 0
              && bodies <= values()[number].mostBodies);
      return values()[number];
    }
  }

  @Override
  public void enqueue(CudaStream stream) {
    throw new IllegalStateException("an executable runs its own copies of the bodies");
  }

  /** Holds a stream back, and queues a body only once the condition is known. */
  void enqueue(CudaStream stream, List<Schedule> schedules) {
    Simulation simulation = stream.context().process().simulation();
    CudaStream branch = stream.context().hiddenStream("graph body");
    Marker start = stream.queue().record();
    boolean[] hasRun = {false};
    stream
        .queue()
        .hold(
            "a conditional node",
            gate -> {
              int value = condition.value();
              int chosen = kind == Kind.SWITCH ? value : value != 0 ? 0 : 1;
              if (chosen < 0 || chosen >= schedules.size() || (hasRun[0] && kind != Kind.WHILE)) {
                gate.open();
              } else {
                hasRun[0] = true;
                simulation.insert(
                    () -> {
                      branch.waitFor(start);
                      schedules.get(chosen).enqueue(branch);
                      gate.reachAgainAfter(branch.queue().record());
                    });
              }
            });
  }
}
