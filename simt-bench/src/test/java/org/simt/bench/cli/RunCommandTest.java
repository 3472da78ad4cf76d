package org.simt.bench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunCommandTest {
  private static final String CYCLES = "/launches/0/metrics/gpc__cycles_elapsed.max";

  private Sample sample;

  @BeforeEach
  void copy(@TempDir Path folder) {
    sample = Sample.copyTo(folder);
  }

  private Terminal run(Object... options) {
    Stream<Object> command = Stream.of("run", sample.folder(), "--gpu", "tiny");
    return Terminal.run(Stream.concat(command, Stream.of(options)).toArray());
  }

  @Test
  void theSummaryIsOneScreenWithWhatAStudentLooksFor() {
    Terminal run = run().succeeded();

    assertThat(run.out())
        .contains("cycles", "IPC", "occupancy", "limited by", "branch efficiency")
        .contains(
            "lane efficiency", "coalescing", "bank conflicts", "hit rates", "long_scoreboard");
    assertThat(run.out().lines()).hasSizeLessThan(24).allMatch(line -> line.length() <= 100);
    assertThat(run.err()).isEmpty();
  }

  @Test
  void manyLaunchesTakeALineEach() {
    String launch = "- {kernel: scale, grid: 1, block: 32, args: [32, 1, x, y]}\n";
    sample.edit("workload.yaml", "outputs:", launch.repeat(9) + "outputs:");

    assertThat(run().succeeded().out().lines())
        .hasSizeLessThan(24)
        .anyMatch(line -> line.startsWith("in all: 10 launches"));
  }

  @Test
  void theJsonIsTheSameOnAnyNumberOfThreads() {
    assertThat(run("--json", "--threads", 2).succeeded())
        .isEqualTo(run("--json", "--threads", 1).succeeded());
  }

  @Test
  void aResultsConfigRepeatsTheRun() {
    JsonNode first = run("--json", "--set", "sm.count=1", "--scheduler", "swl:warps=1").json();
    Path gpu =
        sample.write(
            "again.yaml", "{extends: h100, " + first.get("config").toString().substring(1));

    JsonNode second = Terminal.run("run", sample.folder(), "--gpu", gpu, "--json").json();

    assertThat(second.get("launches")).isNotEmpty().isEqualTo(first.get("launches"));
  }

  @Test
  void aFunctionalRunCountsInstructionsAndNoCycles() {
    JsonNode timed = run("--json").json();
    JsonNode functional = run("--json", "--functional").json();

    String instructions = "/launches/0/metrics/smsp__inst_executed.sum";
    assertThat(functional.at(instructions).asLong())
        .isPositive()
        .isEqualTo(timed.at(instructions).asLong());
    assertThat(functional.at(CYCLES).isMissingNode()).isTrue();
  }

  @Test
  void theTableOfAFunctionalRunLeavesOutWhatNeedsTime() {
    String launch = "- {kernel: scale, grid: 1, block: 32, args: [32, 1, x, y]}\n";
    sample.edit("workload.yaml", "outputs:", launch.repeat(9) + "outputs:");

    assertThat(run("--functional").succeeded().out())
        .contains("instr", "lanes")
        .doesNotContain("coalesced", "cycles");
  }

  @Test
  void keptCachesSpareTheNextLaunchItsMisses() {
    sample.edit(
        "workload.yaml",
        "- kernel: put",
        "- {kernel: scale, grid: 2, block: 32, setup: true, args: [64, 1, x, y]}\n- kernel: put");

    assertThat(run("--json", "--cache-control", "none").json().at(CYCLES).asLong())
        .isLessThan(run("--json").json().at(CYCLES).asLong());
  }

  @Test
  void aFaultGivesStatus1AndJsonAndSavesNothing() {
    sample.edit("workload.yaml", "y: {type: f32, count: 64}", "y: {type: f32, count: 63}");

    Terminal run = run("--json", "--save", sample.file("out"));

    assertThat(run.status()).isEqualTo(1);
    JsonNode finding = run.json().at("/findings/0");
    assertThat(finding.get("kind").asText()).isEqualTo("out-of-bounds");
    assertThat(finding.get("file").asText()).endsWith("kernels.ptx");
    assertThat(finding.get("line").asInt()).isEqualTo(28);
    assertThat(finding.get("message").asText()).contains("just past the end of y (252 bytes)");
    assertThat(sample.file("out")).isEmptyDirectory();
  }

  @Test
  void onlyTheCheckerSeesARace() {
    sample.edit("kernels.ptx", "mad.wide.u32 %y, %i, 4, %y;", "");

    assertThat(run("--json").succeeded().json().get("findings")).isEmpty();
    Terminal checked = run("--json", "--check");
    assertThat(checked.status()).isEqualTo(1);
    assertThat(checked.json().at("/findings/0/kind").asText()).isEqualTo("race");
  }

  @Test
  void anEndlessKernelEndsAtItsBudget() {
    sample.edit(
        "kernels.ptx", "st.global.f32 [%y], %value;", "AGAIN: red.add.u32 [%y], 1; bra AGAIN;");

    Terminal run = run("--json", "--max-instructions", "1e3");

    assertThat(run.status()).isEqualTo(1);
    assertThat(run.json().at("/launches/0/partial").asBoolean()).isTrue();
    assertThat(run.json().at("/options/maxInstructions").asInt()).isEqualTo(1000);
    assertThat(run.err()).contains("workload.yaml:22", "budget of 1000");
  }

  @Test
  void outputsAreSavedAsNumpyArraysWithBf16AsUint16() throws IOException {
    run("--save", sample.file("out")).succeeded();

    try (Stream<Path> files = Files.list(sample.file("out"))) {
      assertThat(files.map(file -> file.getFileName().toString()))
          .containsExactlyInAnyOrder("y.npy", "noise.npy", "halves.npy");
    }
    assertThat(sample.file("out/halves.npy"))
        .content(StandardCharsets.ISO_8859_1)
        .startsWith("\u0093NUMPY\1\0")
        .contains("'descr': '<u2'", "'shape': (2,)")
        .hasSize(128 + 4);
  }

  @Test
  void aKernelRunsWithNoWorkloadFileOnWhatAnotherRunSaved() throws IOException {
    run("--save", sample.folder()).succeeded();
    List<String> arguments = List.of("2", "-2", sample.file("y.npy").toString(), "z=f32[2]");
    Stream<Object> command =
        Stream.of("run", sample.file("kernels.ptx"), "--kernel=scale", "--grid=1", "--block=2x1");
    Stream<String> options =
        Stream.concat(
            arguments.stream().flatMap(argument -> Stream.of("--arg", argument)),
            Stream.of("--json", "--save=" + sample.folder()));

    JsonNode result = Terminal.run(Stream.concat(command, options).toArray()).succeeded().json();

    byte[] saved = Files.readAllBytes(sample.file("z.npy"));
    ByteBuffer z = ByteBuffer.wrap(saved, saved.length - 8, 8).order(ByteOrder.LITTLE_ENDIAN);
    assertThat(List.of(z.getFloat(), z.getFloat())).containsExactly(-1f, -41f);
    assertThat(result.at("/options/args")).map(JsonNode::asText).isEqualTo(arguments);
  }

  @Test
  void printedTextAndTheProgramStayOutOfTheJsonsWay() throws IOException {
    Path printf = Path.of("../reference/language/printf");

    Terminal run = Terminal.run("run", printf, "--json", "--functional", "--print-program");

    assertThat(run.json().get("stdout").asText())
        .isEqualTo(Files.readString(printf.resolve("stdout.txt")));
    assertThat(run.err()).contains("vprintf");
  }
}
