package org.simt.bench.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.simt.bench.cli.DriverProgram.exec;
import static org.simt.bench.cli.DriverProgram.read;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.simt.Gpu;
import org.simt.bench.workload.Workload;
import org.simt.bench.workload.spec.WorkloadReader;
import org.simt.config.GpuConfig;

final class CaptureTest {
  @TempDir Path folder;

  /** Its pointers are in a struct and in memory, to the middle of buffers and to variables. */
  @Test
  void aCapturedLaunchRunsToTheSameOutputAndCycles() throws IOException {
    Path saved = folder.resolve("saved");
    Path expected = folder.resolve("x.bin");
    Path result = folder.resolve("result.json");
    exec(
            "loop gather save=" + expected + " increment",
            "--kernels",
            "gather",
            "--cache-control",
            "all",
            "--capture",
            saved,
            "--result",
            result)
        .succeeded();

    JsonNode again =
        Terminal.run("run", saved, "--gpu", "tiny", "--json", "--check", "--save", folder)
            .succeeded()
            .json();

    assertThat(Files.readAllBytes(folder.resolve("arg0.npy")))
        .endsWith(Files.readAllBytes(expected));
    assertThat(again.at("/launches/0/metrics")).isEqualTo(read(result).at("/launches/0/metrics"));
    assertThat(WorkloadReader.read(saved).buffers())
        .as("all but the one that nothing points to")
        .hasSize(4);
  }

  @Test
  void theLibraryRunsACaptureAnyNumberOfTimes() {
    Path saved = folder.resolve("saved");
    exec("increment increment increment", "--launches", "2-", "--capture", saved).succeeded();

    try (Gpu gpu = Gpu.create(GpuConfig.tiny())) {
      for (int run = 0; run < 2; run++) {
        assertThat(Workload.load(saved).run(gpu).buffer("arg0").asInts().toArray())
            .startsWith(2, 3, 4);
      }
    }
  }

  @Test
  void noFolderIsLeftWhenNothingIsChosen() {
    Path saved = folder.resolve("saved");

    assertThat(exec("loop", "--launches", "2", "--capture", saved).err())
        .contains("nothing was saved");
    assertThat(saved).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(strings = {"0x100", "0x200200000100", "0x7fffffffffff0000", "0x200200000000"})
  void anAddressThatCannotBeHadIsRefused(String address) {
    Sample sample = Sample.copyTo(folder);
    sample.write(
        "workload.yaml",
        """
        module: %s
        buffers:
          x: {type: s32, count: 64, address: 0x200200000000}
          y: {type: s32, count: 64, address: %s}
        launches: [{kernel: increment, grid: 2, block: 32, args: [x]}]
        """
            .formatted(
                Path.of("src/test/resources/driver-program/kernels.ptx").toAbsolutePath(),
                address));

    assertThat(Terminal.run("run", folder).refusal())
        .contains("workload.yaml:4", "cannot lie at " + address);
  }
}
