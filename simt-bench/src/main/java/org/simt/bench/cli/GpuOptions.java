package org.simt.bench.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.simt.bench.io.Snapshot;
import org.simt.bench.workload.host.GpuChoice;
import org.simt.config.GpuConfig;
import picocli.CommandLine.Option;

/** The options that choose a GPU. */
final class GpuOptions {
  @Option(
      names = "--gpu",
      paramLabel = "NAME|FILE",
      description = "A preset (see `simt gpus`), or a YAML file that extends one. Default: h100.")
  @Nullable String gpu;

  @Option(
      names = "--set",
      paramLabel = "KEY=VALUE",
      description = "Change one parameter, as `simt gpus h100` prints them.")
  List<String> changes = new ArrayList<>();

  @Option(names = "--plugin", paramLabel = "JAR", description = "A jar with your own policies.")
  List<Path> plugins = new ArrayList<>();

  /** The GPU's file and the plugins, as they were read. */
  final Snapshot snapshot = new Snapshot();

  GpuConfig config() {
    return choice().config(snapshot);
  }

  GpuChoice choice() {
    return new GpuChoice(gpu == null ? "h100" : gpu, changes, plugins);
  }
}
