package org.simt.bench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.simt.Gpu;
import org.simt.Launch;
import org.simt.bench.workload.Workload;
import org.simt.bench.workload.WorkloadResult;

/** Textures give an H100's bits, even where their workload allows a tolerance. */
final class RecordedTexturesTest {
  private static final Path FOLDER = Path.of("../reference/textures");

  static List<Path> exactWorkloads() throws IOException {
    try (Stream<Path> folders = Files.list(FOLDER)) {
      return folders
          .filter(folder -> !folder.endsWith("gradients") && !folder.endsWith("misses"))
          .sorted()
          .toList();
    }
  }

  @ParameterizedTest
  @MethodSource("exactWorkloads")
  void everyOutputHasTheRecordedBitsAndTheCheckerFindsNothing(Path folder)
      throws IOException, NoSuchAlgorithmException {
    JsonNode outputs =
        new ObjectMapper().readTree(folder.resolve("h100.json").toFile()).get("outputs");
    try (Gpu gpu = Gpu.create()) {
      WorkloadResult result = Workload.load(folder).run(gpu, Launch::checked);

      assertThat(result.findings()).isEmpty();
      assertThat(outputs).isNotEmpty();
      for (Map.Entry<String, JsonNode> output : outputs.properties()) {
        byte[] bytes = result.buffer(output.getKey()).toArray();
        assertThat(HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(bytes)))
            .as(output.getKey())
            .isEqualTo(output.getValue().get("sha256").asText());
      }
    }
  }

  @Test
  void gradientsAreWithinTheirTolerances() {
    Terminal run = Terminal.run("validate", "--functional", FOLDER.resolve("gradients"));

    assertThat(run.status()).as(run.out()).isZero();
  }
}
