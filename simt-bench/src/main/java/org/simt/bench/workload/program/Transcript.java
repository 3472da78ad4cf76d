package org.simt.bench.workload.program;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.simt.bench.workload.spec.ProgramSpec;

/**
 * A run of a program whose output was kept from the terminal.
 *
 * @param stdout its bytes
 * @param notes what simt said meanwhile, such as the name of a function that it lacks
 */
public record Transcript(
    ProgramSpec program,
    ProgramOutcome outcome,
    ByteBuffer stdout,
    String stderr,
    List<String> notes) {
  private static final int LONGEST_QUOTE = 200;

  /** The standard output as text. */
  public String output() {
    return UTF_8.decode(stdout.duplicate()).toString();
  }

  /** Says that the status is not the one that the program's file asks for. */
  public Optional<String> wrongStatus() {
    return outcome.status() == program.status()
        ? Optional.empty()
        : Optional.of(
            "%s ended with status %s, not %s"
                .formatted(program.name(), outcome.status(), program.status()));
  }

  /** The program's last line of standard error, or failing that of standard output. */
  public Optional<String> lastWords() {
    return (stderr.isBlank() ? output() : stderr)
        .lines()
        .filter(line -> !line.isBlank())
        .reduce((earlier, later) -> later)
        .map(
            line ->
                "it last said '"
                    + line.substring(0, Math.min(line.length(), LONGEST_QUOTE)).strip()
                    + "'");
  }

  /** The first reason not to trust the run's figures, with what may explain a wrong status. */
  public Optional<String> failure() {
    Optional<String> problem = outcome.problems().stream().findFirst();
    if (wrongStatus().isEmpty()) {
      return problem;
    }
    return Optional.of(
        Stream.of(wrongStatus(), lastWords(), problem.or(() -> notes.stream().findFirst()))
            .flatMap(Optional::stream)
            .collect(Collectors.joining("; ")));
  }
}
