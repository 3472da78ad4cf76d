package org.simt.bench.validate;

import java.util.Map;
import java.util.OptionalDouble;
import org.simt.bench.io.text.Names;

/** One launch's metrics as simulated and as recorded. */
record LaunchComparison(
    String workload, String label, Map<String, Number> ours, Map<String, Double> recorded) {

  /** Stands among the metrics for the estimated registers, and for the stated ones. */
  static final String REGISTERS = "registers";

  String name() {
    return workload + ":" + label;
  }

  /** The name for a table, where a label that only repeats the workload's name is left out. */
  String shortName() {
    return Names.shortened(label.replace('_', '-').equals(workload) ? workload : name());
  }

  /** The signed error, if both sides have the measure and it is not zero in both. */
  OptionalDouble error(Measure measure) {
    OptionalDouble simulated = measure.of(ours);
    OptionalDouble real = measure.of(recorded);
    return simulated.isPresent() && real.isPresent()
        ? measure.error(simulated.getAsDouble(), real.getAsDouble())
        : OptionalDouble.empty();
  }

  /** The size of an {@link #error} that exists. */
  double absoluteError(Measure measure) {
    return Math.abs(error(measure).orElseThrow());
  }
}
