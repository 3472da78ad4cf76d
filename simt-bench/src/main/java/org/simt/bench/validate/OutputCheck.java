package org.simt.bench.validate;

import java.util.Optional;
import java.util.OptionalDouble;
import org.simt.bench.io.text.Numbers;
import org.simt.bench.workload.host.DeviceBuffer;

/** Compares an output buffer with the hardware's, by the workload's rule. */
final class OutputCheck {
  private OutputCheck() {}

  /** How the buffer differs, if it does. */
  static Optional<String> difference(
      DeviceBuffer buffer, OptionalDouble tolerance, Recording.Output recorded) {
    long count = buffer.spec().count();
    if (recorded.indices().stream().anyMatch(index -> index < 0 || index >= count)) {
      return Optional.of("was recorded with another count");
    }
    if (tolerance.isEmpty()) {
      return buffer.sha256().equalsIgnoreCase(recorded.sha256())
          ? Optional.empty()
          : Optional.of(
              "is not bit for bit the recorded one: "
                  + samples(buffer, 0, recorded)
                      .orElse("the samples agree, so few elements differ"));
    }
    double allowed = tolerance.getAsDouble();
    return samples(buffer, allowed, recorded)
        .or(() -> sum(buffer, allowed, recorded))
        .map(difference -> "is outside its tolerance of " + allowed + ": " + difference);
  }

  private static Optional<String> samples(
      DeviceBuffer buffer, double tolerance, Recording.Output recorded) {
    double meanMagnitude = recorded.sumOfMagnitudes() / (double) buffer.spec().count();
    String first = "";
    int wrong = 0;
    for (int i = 0; i < recorded.indices().size(); i++) {
      long index = recorded.indices().get(i);
      double expected = recorded.samples().get(i);
      double actual = buffer.get(index);
      if (!isWithin(actual, expected, tolerance * Math.max(Math.abs(expected), meanMagnitude))
          && wrong++ == 0) {
        first = "[" + index + "] is " + Numbers.exact(actual) + ", not " + Numbers.exact(expected);
      }
    }
    return wrong == 0
        ? Optional.empty()
        : Optional.of(wrong + " of " + recorded.indices().size() + " samples differ; " + first);
  }

  private static Optional<String> sum(
      DeviceBuffer buffer, double tolerance, Recording.Output recorded) {
    double actual = buffer.sumOfMagnitudes();
    double expected = recorded.sumOfMagnitudes();
    return isWithin(actual, expected, tolerance * expected)
        ? Optional.empty()
        : Optional.of("the sum of magnitudes is " + actual + ", not " + expected);
  }

  /** False for a NaN. */
  private static boolean isWithin(double actual, double expected, double allowed) {
    return Math.abs(actual - expected) <= allowed;
  }
}
