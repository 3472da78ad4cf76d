package org.simt.bench.report.trace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.simt.bench.cli.Terminal;

final class TraceTest {
  private static final String TWO_STREAMS =
      """
      module: '%s'
      buffers:
        x: {type: f32, count: 4096}
        y: {type: f32, count: 4096}
        z: {type: f32, count: 4096}
      launches:
      - {kernel: saxpy, stream: a, upload: [y], grid: [16], block: [256], args: [4096, 2.0, x, y]}
      - {kernel: saxpy, stream: b, grid: [8], block: [256], args: [4096, 2.0, x, z], download: [z]}
      """;

  private static final Path SAXPY = Path.of("../reference/apps/saxpy/kernel.ptx").toAbsolutePath();

  private record Event(
      String group,
      String track,
      String category,
      String name,
      long start,
      long end,
      JsonNode args) {
    boolean holds(Event other) {
      return start <= other.start && other.end <= end;
    }
  }

  @TempDir Path folder;
  private final List<Event> events = new ArrayList<>();
  private String leftOut = "";

  @Test
  void warpsAndBlocksRunWithinTheirLaunchesOnStreams() throws IOException {
    JsonNode result = trace(workload(TWO_STREAMS.formatted(SAXPY)));
    assertThat(events.stream().filter(event -> event.group.equals("Streams")))
        .map(event -> event.track + ": " + event.category)
        .containsExactlyInAnyOrder("a: upload", "a: kernel", "b: kernel", "b: download");
    Event onA =
        of("kernel").stream().filter(event -> event.track.equals("a")).findAny().orElseThrow();
    assertThat(onA.end - onA.start)
        .isCloseTo(result.at("/launches/0/metrics/gpu__time_duration.sum").asLong(), within(2L));

    assertThat(of("block")).hasSize(24).allMatch(block -> isIn(block, of("kernel")));
    assertThat(
            of("block").stream().filter(onA::holds).map(block -> block.args.get("block").asLong()))
        .containsAll(LongStream.range(0, 16).boxed().toList());
    assertThat(of("block")).extracting(Event::group).containsOnly("SM 0", "SM 1");

    assertThat(of("warp")).extracting(Event::name).contains("issuing", "long_scoreboard");
    List<Event> launches = of("kernel");
    assertThat(of("warp")).allMatch(state -> isIn(state, launches));
    assertThat(leftOut).isEmpty();
    assertNoTrackOverlaps();
  }

  @Test
  void childGridsHaveBlocksOfTheirOwn() throws IOException {
    trace(Path.of("../reference/language/child-launch"));
    assertThat(of("block")).anyMatch(block -> block.name.contains("(child grid 1)"));
    assertThat(of("block")).allMatch(block -> isIn(block, of("kernel")));
    assertNoTrackOverlaps();
  }

  @Test
  void aLongRunIsCutAndSaysSo() throws IOException {
    String launch = "- {kernel: saxpy, grid: [%s], block: [32], args: [0, 2.0, x, x]}\n";
    String head = "module: '%s'\nbuffers: {x: {type: f32, count: 1}}\nlaunches:\n".formatted(SAXPY);
    trace(workload(head + launch.formatted(2_200) + launch.formatted(1).repeat(33)));
    assertThat(of("kernel")).hasSize(34);
    assertThat(of("block")).hasSize(70_000 / 32 + 31);
    assertThat(leftOut)
        .contains("the last 13 blocks", "exact for the first", "blocks and warps of 2 launches");
    assertThat(of("note"))
        .extracting(Event::name)
        .containsExactlyInAnyOrderElementsOf(leftOut.lines().toList());
    assertNoTrackOverlaps();
  }

  @Test
  void aTraceNeedsTimeAndAFileOfItsOwn() throws IOException {
    Path workload = workload(TWO_STREAMS.formatted(SAXPY));
    Path file = folder.resolve("out");
    assertThat(Terminal.run("run", workload, "--functional", "--trace", file).refusal())
        .contains("--functional");
    assertThat(Terminal.run("run", workload, "--report", file, "--trace", file).refusal())
        .contains("both --report and --trace");
    assertThat(Terminal.run("run", workload, "--trace", workload).refusal()).contains("an input");
    assertThat(workload).hasContent(TWO_STREAMS.formatted(SAXPY));
  }

  private Path workload(String text) throws IOException {
    return Files.writeString(folder.resolve("workload.yaml"), text);
  }

  /** Runs a workload and reads its trace; returns the run's result. */
  private JsonNode trace(Path workload) throws IOException {
    Path file = folder.resolve("trace.json");
    Terminal run = Terminal.run("run", workload, "--gpu", "tiny", "--json", "--trace", file);
    run.succeeded();
    JsonNode trace = new ObjectMapper().readTree(file.toFile());
    leftOut = trace.at("/otherData/leftOut").asText();
    Map<String, String> names = new HashMap<>();
    for (JsonNode event : trace.get("traceEvents")) {
      String group = event.get("pid") + "/0";
      String track = event.get("pid") + "/" + event.get("tid");
      String name = event.get("name").asText();
      if (event.get("ph").asText().equals("X")) {
        long start = Math.round(1000 * event.get("ts").asDouble());
        long end = start + Math.round(1000 * event.get("dur").asDouble());
        String category = event.get("cat").asText();
        events.add(
            new Event(
                names.get(group), names.get(track), category, name, start, end, event.get("args")));
      } else if (name.endsWith("_name")) {
        names.put(track, event.at("/args/name").asText());
      }
    }
    return run.json();
  }

  private List<Event> of(String category) {
    return events.stream().filter(event -> event.category.equals(category)).toList();
  }

  private static boolean isIn(Event event, List<Event> others) {
    return others.stream().anyMatch(other -> other.holds(event));
  }

  /** Perfetto drops a slice that overlaps another on its track. */
  private void assertNoTrackOverlaps() {
    for (List<Event> track :
        events.stream().collect(Collectors.groupingBy(e -> e.group + "/" + e.track)).values()) {
      for (int i = 1; i < track.size(); i++) {
        assertThat(track.get(i).start).isGreaterThanOrEqualTo(track.get(i - 1).end);
      }
    }
  }
}
