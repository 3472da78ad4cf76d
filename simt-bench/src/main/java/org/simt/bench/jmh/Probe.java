package org.simt.bench.jmh;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.simt.bench.workload.host.GpuChoice;
import org.simt.diagnostic.SimtException;
import org.simt.source.cuda.ScratchFolder;

/** A small CUDA program in a folder of its own, and the runs of the command that measure it. */
final class Probe implements AutoCloseable {
  /** A command's wall time and standard output. */
  record Run(double seconds, String output) {
    double figure() {
      return Double.parseDouble(output.strip());
    }
  }

  private static final String BUILD = "cc -O1 -Wall -Wextra -Werror -o probe probe.c -ldl";

  private final Path launcher;
  private final List<String> gpuOptions = new ArrayList<>();
  private final ScratchFolder scratch = new ScratchFolder();
  private final Path folder = scratch.resolve("");

  Probe(Path launcher, GpuChoice gpu) throws IOException {
    this.launcher = launcher;
    gpuOptions.add("--gpu=" + gpu.gpu());
    gpu.changes().forEach(change -> gpuOptions.add("--set=" + change));
    gpu.plugins().forEach(jar -> gpuOptions.add("--plugin=" + jar));
  }

  void build() throws IOException {
    for (String name : List.of("probe.c", "probe.ptx")) {
      try (InputStream source = Probe.class.getResourceAsStream(name)) {
        Files.copy(Objects.requireNonNull(source), folder.resolve(name));
      }
    }
    time(new ProcessBuilder(BUILD.split(" ", -1)).directory(folder.toFile()));
  }

  /** The program's command line, for one of the modes that probe.c lists. */
  List<String> command(Object... mode) {
    return Stream.concat(
            Stream.of(folder.resolve("probe"), folder.resolve("probe.ptx")), Stream.of(mode))
        .map(String::valueOf)
        .toList();
  }

  /** Runs the program under {@code simt exec}. */
  Run exec(Object... mode) throws IOException {
    return simt("exec", Stream.concat(Stream.of("--"), command(mode).stream()).toList());
  }

  /** Makes the launches of the mode {@code stir} under {@code simt run}. */
  Run run(int launches, int blocks, int rounds) throws IOException {
    String launch = "- {kernel: stir, grid: [%s], block: [256], args: [x, %s]}\n";
    Files.writeString(
        folder.resolve("workload.yaml"),
        "module: probe.ptx\nbuffers: {x: {type: u32, count: %s}}\nlaunches:\n"
                .formatted(256 * blocks)
            + launch.formatted(blocks, rounds).repeat(launches));
    return simt("run", List.of("--cache-control=none", folder.toString()));
  }

  @Override
  public void close() {
    scratch.close();
  }

  private Run simt(String subcommand, List<String> words) throws IOException {
    List<String> command = new ArrayList<>(List.of(launcher.toString(), subcommand));
    command.addAll(gpuOptions);
    command.addAll(words);
    return time(new ProcessBuilder(command));
  }

  private Run time(ProcessBuilder command) throws IOException {
    Path errors = folder.resolve("errors.txt");
    long start = System.nanoTime();
    Process process = command.redirectError(errors.toFile()).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    if (process.onExit().join().exitValue() != 0) {
      throw new SimtException(
          "`%s` failed:\n%s"
              .formatted(String.join(" ", command.command()), Files.readString(errors)));
    }
    return new Run(1e-9 * (System.nanoTime() - start), output);
  }
}
