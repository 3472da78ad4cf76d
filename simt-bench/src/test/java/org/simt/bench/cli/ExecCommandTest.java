package org.simt.bench.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.simt.bench.cli.DriverProgram.each;
import static org.simt.bench.cli.DriverProgram.exec;
import static org.simt.bench.cli.DriverProgram.read;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.simt.bench.io.Sha256;

final class ExecCommandTest {
  private static final String FILL =
      "_ZN4demo4fillI35SomeVeryLongNameOfAPolicyForFillingLi%sEEEvPi";
  private static final String FILLS = FILL.formatted(1) + " " + FILL.formatted(2);

  @TempDir Path folder;

  @Test
  void theTableHasARowForEachKernelWithTheLongestFirst() {
    Terminal ran = exec(FILLS + " increment increment increment").succeeded();

    assertThat(ran.out()).isEmpty();
    assertThat(ran.err())
        .containsPattern("kernel +launches +cycles +share.*\\nincrement +3 ")
        .containsPattern("\\nfill<...> +1 ")
        .containsPattern("\\nfill<...> #2 +1 ")
        .contains("in all: 5 launches")
        .doesNotContain("SomeVeryLong");
    assertThat(exec(FILLS, "--detail").err()).contains("1 launch of demo::fill<SomeVeryLong");
  }

  @ParameterizedTest
  @CsvSource({
    "'', 1-, 1 2 3 4 5 6",
    "'', 2, 2",
    "'', 2-3, 2 3",
    "cre, 2-, 3 4",
    "^fill$, 1-, 5 6",
    "'Filling, 2>', 1-, 6",
    "^_ZN4demo, 1, 5"
  })
  void launchesCountAmongThoseOfTheChosenKernels(String kernels, String launches, String numbers)
      throws IOException {
    JsonNode result =
        result(
            "increment loop increment increment " + FILLS,
            "--kernels",
            kernels,
            "--launches",
            launches);

    assertThat(each(result, "number")).containsExactly(numbers.split(" "));
  }

  @Test
  void whatIsNotChosenStillRuns() throws IOException {
    Path all = folder.resolve("all.bin");
    Path one = folder.resolve("one.bin");

    exec("increment loop increment save=" + all).succeeded();
    Terminal ran = exec("increment loop increment save=" + one, "--kernels", "loop").succeeded();

    assertThat(one).hasSameBinaryContentAs(all);
    assertThat(ran.err()).contains("not chosen, and not counted here: 2 launches");
  }

  @Test
  void itSaysWhyNothingWasChosen() {
    assertThat(exec("increment loop", "--kernels", "scale").succeeded().err())
        .contains(
            "'scale' is found in the name of no kernel; the program launched increment, loop");
    assertThat(exec("increment loop", "--kernels", "loop", "--launches", "2-").err())
        .contains("the range 2- is past the program's 1 launch of 'loop'");
  }

  @Test
  void theResultHasEveryKeyOfARun() throws IOException {
    JsonNode run = Terminal.run("run", Sample.STORED, "--json").json();

    JsonNode result = result("increment exit=3");

    assertThat(result.fieldNames()).toIterable().containsAll(run::fieldNames);
    assertThat(result.at("/launches/0").fieldNames())
        .toIterable()
        .containsAll(run.at("/launches/0")::fieldNames);
    assertThat(result.get("options").fieldNames())
        .toIterable()
        .containsAll(run.get("options")::fieldNames);
    assertThat(result.at("/launches/0/metrics/gpc__cycles_elapsed.max").asLong()).isPositive();
    assertThat(result.get("status").asInt()).isEqualTo(3);
    assertThat(result.at("/command/2").asText()).isEqualTo("exit=3");
    assertThat(result.get("programSha256").asText())
        .isEqualTo(Sha256.of(Files.readAllBytes(DriverProgram.path())));
  }

  @Test
  void launchesAreInTheProgramsOrderWhicheverEndsFirst() throws IOException {
    assertThat(each(result("streams"), "label")).containsExactly("loop", "increment");
  }

  @Test
  void aFunctionalResultHasEachChosenLaunch() throws IOException {
    JsonNode result = result("increment loop", "--functional", "--launches", "2");

    assertThat(each(result, "label")).containsExactly("loop");
    assertThat(result.at("/launches/0/metrics").has("gpc__cycles_elapsed.max")).isFalse();
  }

  @Test
  void cachesStayWarmUnlessTheyAreEmptied() throws IOException {
    String read = "/launches/1/metrics/dram__bytes_read.sum";

    assertThat(result("increment increment").at(read).asLong(-1)).isZero();
    assertThat(result("increment increment", "--cache-control", "all").at(read).asLong())
        .isGreaterThanOrEqualTo(256);
  }

  @Test
  void aFindingIsToldOnceWithTheCountsOfAllLaunches() throws IOException {
    long once = result("unwritten", "--check").at("/findings/0/count").asLong();

    Terminal ran = exec("unwritten unwritten unwritten", "--check", "--launches", "1");

    assertThat(ran.status()).isEqualTo(1);
    assertThat(ran.err()).containsOnlyOnce("uninitialized").contains("(" + 3 * once + " times)");
    assertThat(exec("unwritten exit=5", "--check").status()).isEqualTo(5);
    assertThat(exec("unwritten").status()).isZero();
    assertThat(exec("increment", "--check").succeeded().err()).contains("found nothing");
  }

  @Test
  void filesAreWrittenWhenTheProgramIsKilled() throws IOException {
    Path result = folder.resolve("result.json");
    Path report = folder.resolve("report.html");
    Path trace = folder.resolve("trace.json");

    Terminal ran =
        exec(
            "loop kill", "--result", result, "--report", report, "--trace", trace, "--warp", "7:0");

    assertThat(ran.status()).isEqualTo(128 + 9);
    assertThat(each(read(result), "label")).containsExactly("loop");
    assertThat(report)
        .content()
        .containsPattern("\"block\":1,\"warp\":0,[^{}]*\"splitsMost\":true");
    assertThat(read(trace).get("traceEvents").findValuesAsText("cat"))
        .contains("kernel", "block", "warp");
    assertThat(ran.err()).contains("--warp 7:0: no launch");
  }

  @Test
  void aLateKernelTakesThePlaceOfARepeatInTheReport() throws IOException {
    Path report = folder.resolve("report.html");

    exec("increment ".repeat(40) + "loop", "--report", report, "--functional").succeeded();

    assertThat(report).content().contains("9 more launches", ">loop<");
  }

  @Test
  void aCommandThatLaunchesNothingStillGetsItsFiles() throws IOException {
    Path report = folder.resolve("report.html");

    assertThat(
            result("exit=0", "--report", report, "--trace", folder.resolve("trace.json"))
                .get("launches"))
        .isEmpty();
    assertThat(report).content().contains("no launch to show");
  }

  @ParameterizedTest
  @CsvSource({
    "--kernels, *, is not a regular expression",
    "--launches, 0-3, they count from 1",
    "--launches, 5-3, no range of launches",
    "--gpus, 0, must be from 1 to 64",
    "--result, /proc/result.json, cannot be written",
    "--capture, /proc/capture, cannot be written",
    "--capture, src, is not empty",
    "--json, --check, unknown option"
  })
  void aBadOptionIsRefusedBeforeTheProgramStarts(String option, String value, String message) {
    Path saved = folder.resolve("x.bin");

    assertThat(exec("save=" + saved, option, value).refusal()).contains(message);
    assertThat(saved).doesNotExist();
  }

  @Test
  void anOutputMayReplaceNeitherTheProgramNorAnotherOutput() {
    Path file = folder.resolve("out.json");

    assertThat(exec("loop", "--result", DriverProgram.path()).refusal()).contains("is an input");
    assertThat(exec("loop", "--result", file, "--trace", file).refusal())
        .contains("both --result and --trace");
  }

  @Test
  void aProgramThatCannotStartGetsOneMessage() throws IOException {
    Path text = Files.writeString(folder.resolve("text"), "");

    assertThat(Terminal.run("exec", "--", "./absent").refusal())
        .endsWith("./absent: no such program");
    assertThat(Terminal.run("exec", "--", text).refusal()).contains("is not executable");
    assertThat(Terminal.run("exec", "--", folder).refusal()).contains("is a folder");
    assertThat(Terminal.run("exec", "--", "pom.xml").refusal()).contains("write ./pom.xml");
  }

  @Test
  void everyWordAfterTheProgramsNameIsItsOwn() {
    DriverProgram.path();

    assertThat(
            Terminal.run("exec", "sh", "-c", "exit $#", "--help", "--check", "--", "a", "b")
                .status())
        .isEqualTo(4);
    assertThat(
            Terminal.run("exec", "--", "sh", "-c", "exit $#", "sh", "--", "--gpu", "@x").status())
        .isEqualTo(3);
  }

  private JsonNode result(String words, Object... options) throws IOException {
    Path file = folder.resolve("result.json");
    Files.deleteIfExists(file);
    exec(words, Stream.concat(Stream.of(options), Stream.of("--result", file)).toArray());
    return read(file);
  }
}
