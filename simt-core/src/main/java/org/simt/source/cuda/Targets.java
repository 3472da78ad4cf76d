package org.simt.source.cuda;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Chooses among targets such as {@code sm_86} and {@code sm_90a}. */
final class Targets {
  private Targets() {}

  /** The newest that a GPU can run, or else the oldest. */
  static Optional<String> nearest(Stream<String> targets, int capability) {
    List<String> sorted = targets.sorted(Comparator.comparingInt(Targets::capabilityOf)).toList();
    return sorted.stream()
        .filter(target -> capabilityOf(target) <= capability)
        .reduce((older, newer) -> newer)
        .or(() -> sorted.stream().findFirst());
  }

  /** Zero for a misspelt target, which is left for the compiler to refuse. */
  static int capabilityOf(String target) {
    return target.matches("sm_\\d{2,3}[a-z]?") ? Integer.parseInt(target.replaceAll("\\D", "")) : 0;
  }
}
