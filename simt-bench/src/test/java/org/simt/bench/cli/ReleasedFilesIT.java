package org.simt.bench.cli;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.simt.Gpu;
import org.simt.bench.workload.Workload;
import org.simt.bench.workload.WorkloadResult;
import org.simt.config.GpuConfig;

/**
 * {@link StoredFormatsTest} with the release itself as the sample: its jar writes files, and this
 * build opens them. Cycles may be corrected, so results are compared by their keys and columns.
 *
 * <p>It needs a built checkout of the release, so only {@code .ci/compatibility} runs it.
 */
class ReleasedFilesIT {
  private static final Path RELEASE =
      Path.of(requireNonNull(System.getProperty("simt.release"), "run .ci/compatibility files"));
  private static final Path STORED = RELEASE.resolve("simt-bench").resolve(Sample.STORED);

  @TempDir Path folder;

  @Test
  void theSamplesOfFormat1AreNeverEdited() throws IOException {
    for (Path sample : files(STORED, "")) {
      assertThat(Sample.STORED.resolve(sample.getFileName())).hasSameBinaryContentAs(sample);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "run STORED --gpu STORED/gpu.yaml --scheduler ccws",
        "run STORED --functional --max-instructions 1",
        "run RELEASE/reference/faults/shared-increment --check",
        "run RELEASE/examples/workloads/two-streams",
        "validate RELEASE/reference/apps/branch-by-warp",
        "compare STORED --scheduler lrr,gto",
        "occupancy STORED",
        "occupancy --block 256 --registers 64",
        "gpus",
        "gpus h100",
        "sweep STORED/sweep.yaml --out FOLDER"
      })
  void aResultKeepsEveryKeyAndItsType(String command) throws Exception {
    Object[] words = Stream.of((command + " --json").split(" ")).map(this::withPaths).toArray();
    Terminal then = released(words);
    Terminal now = Terminal.run(words);

    assertThat(now.status())
        .as("the status of %s%n%s", command, now.err())
        .isEqualTo(then.status());
    Set<String> lost = keys(then.json(), "");
    lost.removeAll(keys(now.json(), ""));
    assertThat(lost).as("keys that the JSON of '%s' has lost", command).isEmpty();
  }

  @Test
  void savedArraysAreSavedAlikeAndFillBuffers() throws Exception {
    Path then = folder.resolve("then");
    Path now = folder.resolve("now");
    released("run", STORED, "--save", then).succeeded();
    Terminal.run("run", STORED, "--save", now).succeeded();

    for (Path array : files(then, ".npy")) {
      assertThat(now.resolve(array.getFileName())).hasSameBinaryContentAs(array);
      String name = array.getFileName().toString().replace(".npy", "");
      String reader =
          """
          module: %s
          buffers: {saved: {file: %s}}
          launches: {kernel: scale, grid: 1, block: 1, args: [0, 0.0, saved, saved]}
          """
              .formatted(STORED.resolve("kernels.ptx"), array);
      try (Gpu gpu = Gpu.create(GpuConfig.preset("tiny"))) {
        WorkloadResult read = Workload.load(write("reader.yaml", reader)).run(gpu);
        assertThat(read.buffer("saved").toArray())
            .as(name)
            .isEqualTo(Workload.load(STORED).run(gpu).buffer(name).toArray());
      }
    }
  }

  @Test
  void aGpuFileMayNameEveryKeyOfEveryPreset() throws Exception {
    JsonNode presets = released("gpus", "--json").succeeded().json().required("gpus");

    assertThat(presets).isNotEmpty();
    for (JsonNode preset : presets) {
      String name = preset.required("gpu").asText();
      JsonNode config = preset.required("config");
      String keys =
          config
              .propertyStream()
              .map(entry -> entry.getKey() + ": " + entry.getValue() + "\n")
              .collect(joining());
      Path file = write("all-of-" + name + ".yaml", "extends: " + name + "\n" + keys);

      JsonNode read = Terminal.run("gpus", file, "--json").succeeded().json().path("config");
      config.forEachEntry(
          (key, value) -> assertThat(read.path(key)).as("%s of %s", key, name).isEqualTo(value));
    }
  }

  /** A point's name covers the build that made it, so the release's are left there, unused. */
  @Test
  void aSweepThatTheReleaseBeganEndsWithEveryRowAndColumn() throws Exception {
    JsonNode schedulers = released("gpus", "--json").succeeded().json().required("schedulers");
    Path sweep = sweep("schedulers: " + schedulers, "scaling: {over: sms, counts: [1, 2]}");
    Path out = folder.resolve("out");
    released("sweep", sweep, "--out", out).succeeded();
    List<String> results = Files.readAllLines(out.resolve("results.csv"));
    List<String> scaling = Files.readAllLines(out.resolve("scaling.csv"));
    Files.delete(files(out.resolve("points"), ".json").get(0));
    List<Path> points = files(out.resolve("points"), ".json");

    Terminal.run("sweep", sweep, "--out", out).succeeded();

    assertKeepsRowsAndColumns(out.resolve("results.csv"), results);
    assertKeepsRowsAndColumns(out.resolve("scaling.csv"), scaling);
    assertThat(points).allSatisfy(point -> assertThat(point).exists());
  }

  @Test
  void aPointThatTheReleaseStoredIsReadWhole() throws Exception {
    Path sweep = sweep();
    Path then = folder.resolve("then");
    Path now = folder.resolve("now");
    released("sweep", sweep, "--out", then).succeeded();
    Terminal.run("sweep", sweep, "--out", now).succeeded();
    // Under the name that this build looks for.
    Files.write(
        files(now.resolve("points"), ".json").get(0),
        Files.readAllBytes(files(then.resolve("points"), ".json").get(0)));

    Terminal resumed = Terminal.run("sweep", sweep, "--out", now, "--json").succeeded();

    assertThat(resumed.json().path("kept").asInt()).as("points kept from before").isOne();
    assertThat(now.resolve("results.csv")).hasSameTextualContentAs(then.resolve("results.csv"));
  }

  @Test
  void theReleasesWorkloadsLoadAndItsExamplesRun() throws IOException {
    files(RELEASE.resolve("reference"), "workload.yaml").forEach(Workload::load);
    for (Path workload : files(RELEASE.resolve("examples/workloads"), "workload.yaml")) {
      Terminal.run("run", workload, "--functional").succeeded();
    }
    for (Path sweep : files(RELEASE.resolve("examples/sweeps"), ".yaml")) {
      Terminal.run("sweep", sweep, "--out", folder.resolve(sweep.getFileName())).succeeded();
    }
  }

  private static void assertKeepsRowsAndColumns(Path table, List<String> stored)
      throws IOException {
    List<String> lines = Files.readAllLines(table);
    List<String> lost = new ArrayList<>(List.of(stored.get(0).split(",", -1)));
    lost.removeAll(List.of(lines.get(0).split(",", -1)));
    assertThat(lost).as("columns that %s has lost", table.getFileName()).isEmpty();
    assertThat(lines.size()).as("lines of %s", table.getFileName()).isEqualTo(stored.size());
  }

  /** Every place in the JSON with its type, as in {@code /launches/[]/label: STRING}. */
  private static Set<String> keys(JsonNode json, String place) {
    Set<String> keys = new TreeSet<>(Set.of(place + ": " + json.getNodeType()));
    json.forEachEntry((key, value) -> keys.addAll(keys(value, place + "/" + key)));
    if (json.isArray()) {
      json.forEach(element -> keys.addAll(keys(element, place + "/[]")));
    }
    return keys;
  }

  /** Runs the release's command, which must not refuse its input. */
  private Terminal released(Object... arguments) throws IOException, InterruptedException {
    Path java = Path.of(System.getProperty("java.home"), "bin", "java");
    Path jar = RELEASE.resolve("simt-bench/target/simt.jar");
    Path out = folder.resolve("stdout");
    Path err = folder.resolve("stderr");
    List<String> command =
        Stream.concat(Stream.of(java, "-jar", jar), Stream.of(arguments))
            .map(Object::toString)
            .toList();
    int status =
        new ProcessBuilder(command)
            .redirectOutput(out.toFile())
            .redirectError(err.toFile())
            .start()
            .waitFor();
    assertThat(status).as("the release says: %s", Files.readString(err)).isLessThan(2);
    return new Terminal(status, Files.readString(out), Files.readString(err));
  }

  private String withPaths(String word) {
    return word.replace("STORED", STORED.toString())
        .replace("RELEASE", RELEASE.toString())
        .replace("FOLDER", folder.toString());
  }

  /** A sweep of the stored workload, with every metric. */
  private Path sweep(String... axes) {
    return write("sweep.yaml", "workloads: " + STORED + "\ngpus: tiny\n" + String.join("\n", axes));
  }

  private Path write(String name, String text) {
    return new Sample(folder).write(name, text);
  }

  /** The files under a folder whose names end so, of which there must be some. */
  private static List<Path> files(Path folder, String ending) throws IOException {
    try (Stream<Path> all = Files.walk(folder)) {
      List<Path> files =
          all.filter(file -> Files.isRegularFile(file) && file.toString().endsWith(ending))
              .sorted()
              .toList();
      assertThat(files).as("%s/**%s", folder, ending).isNotEmpty();
      return files;
    }
  }
}
