package org.simt.bench.jmh;

import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.simt.bench.io.Snapshot;
import org.simt.bench.workload.host.GpuChoice;
import org.simt.config.GpuConfig;

/** The command's GPU options as JMH parameters, which is how they reach a forked JVM. */
@State(Scope.Benchmark)
public class GpuState {
  /** A preset or a GPU file. */
  @Param("h100")
  public String gpu = "";

  /** A {@code KEY=VALUE} on each line. */
  @Param("")
  public String changes = "";

  /** A jar on each line. */
  @Param("")
  public String plugins = "";

  /** The warp scheduler; the GPU's own when empty. */
  @Param("")
  public String scheduler = "";

  static Map<String, String> parameters(GpuChoice choice) {
    return Map.of(
        "gpu", choice.gpu(),
        "changes", String.join("\n", choice.changes()),
        "plugins", choice.plugins().stream().map(Path::toString).collect(Collectors.joining("\n")));
  }

  GpuConfig config() {
    GpuConfig config =
        new GpuChoice(gpu, changes.lines().toList(), plugins.lines().map(Path::of).toList())
            .config(new Snapshot());
    return scheduler.isEmpty() ? config : config.withWarpScheduler(scheduler);
  }
}
