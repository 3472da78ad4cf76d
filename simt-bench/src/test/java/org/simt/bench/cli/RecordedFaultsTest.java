package org.simt.bench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.simt.bench.workload.spec.WorkloadReader;

/** Each buggy kernel gives one finding, on the line that is marked; each twin gives none. */
class RecordedFaultsTest {
  static List<Path> workloads() throws IOException {
    try (Stream<Path> plain = Files.list(Path.of("../reference/faults"));
        Stream<Path> hopper = Files.list(Path.of("../reference/hopper-faults"))) {
      return Stream.concat(plain, hopper).sorted().toList();
    }
  }

  @ParameterizedTest
  @MethodSource("workloads")
  void theCheckerFindsTheBugAndNothingElse(Path workload) throws IOException {
    List<String> planted = new ArrayList<>();
    List<String> source = Files.readAllLines(workload.resolve("kernel.cu"));
    for (int line = 1; line <= source.size(); line++) {
      if (source.get(line - 1).contains("// BUG")) {
        planted.add(WorkloadReader.read(workload).fault().orElseThrow().text() + " at " + line);
      }
    }
    assertThat(planted).hasSize(workload.toString().endsWith("-fixed") ? 0 : 1);

    for (String engine : List.of("--functional", "--threads=1")) {
      Terminal run = Terminal.run("run", workload, "--check", "--json", engine);
      assertThat(run.json().get("findings"))
          .map(finding -> finding.get("kind").asText() + " at " + finding.get("line"))
          .as("%s %s", engine, run.err())
          .isEqualTo(planted);
      assertThat(run.status()).isEqualTo(planted.size());
    }
  }
}
