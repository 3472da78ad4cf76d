package org.simt.bench.workload.program;

import java.util.List;
import java.util.stream.Stream;
import org.simt.Timeline;
import org.simt.diagnostic.Finding;

/**
 * What came of a program.
 *
 * @param tally what its launches measured
 * @param failures what kept some of its work from being done, such as a fault. Each was a note of
 *     the run
 */
public record ProgramOutcome(
    int status, LaunchTally tally, List<String> failures, Timeline timeline) {
  /** A line for each finding that no failure has told of. */
  public List<String> otherFindings() {
    return tally.findings().stream()
        .map(Finding::toString)
        .filter(finding -> failures.stream().noneMatch(failure -> failure.endsWith(finding)))
        .toList();
  }

  /** A line for each thing that went wrong; none after a clean run. */
  public List<String> problems() {
    return Stream.concat(failures.stream(), otherFindings().stream()).toList();
  }
}
