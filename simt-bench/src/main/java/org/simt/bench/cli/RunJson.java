package org.simt.bench.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.simt.Operation;
import org.simt.Timeline;
import org.simt.bench.io.Snapshot;
import org.simt.bench.io.text.Json;
import org.simt.bench.io.yaml.NumberSyntax;
import org.simt.bench.workload.host.Outcome;
import org.simt.bench.workload.host.Provenance;
import org.simt.bench.workload.host.RunSettings;
import org.simt.bench.workload.spec.Extent;
import org.simt.bench.workload.spec.LaunchSpec;
import org.simt.bench.workload.spec.SourceFile;
import org.simt.bench.workload.spec.WorkloadSpec;
import org.simt.config.GpuConfig;
import org.simt.diagnostic.Finding;

/** A run's result, with all that is needed to repeat it and nothing that depends on the host. */
record RunJson(
    WorkloadSpec workload,
    GpuConfig config,
    RunSettings settings,
    GpuOptions gpuOptions,
    List<String> argOptions) {
  Json of(Outcome outcome, Optional<Timeline> timeline, String stdout) {
    Json result =
        Json.result()
            .put("gpu", config.name())
            .put("workload", workload.name())
            .put("launches", outcome.launches().stream().map(RunJson::launch).toList())
            .put("stdout", stdout)
            .put("findings", outcome.findings().stream().map(RunJson::finding).toList())
            .put("stopped", outcome.stopped().orElse(null))
            .put("simtVersion", Provenance.version())
            .put("options", options())
            .put(
                "compilerFlags",
                workload.module() instanceof SourceFile source ? source.compilerFlags() : List.of())
            .put("inputs", inputs())
            .put("config", parameters(config));
    if (workload.module() instanceof SourceFile source && source.isCuda()) {
      result.put("ptxSha256", source.sha256(config));
    }
    timeline.ifPresent(all -> result.put("timeline", operations(all.operations())));
    return result;
  }

  /** Every parameter of a GPU, the numbers among them as numbers. */
  static Json parameters(GpuConfig config) {
    Json json = new Json();
    config
        .values()
        .forEach(
            (key, text) ->
                json.put(key, NumberSyntax.parse(text).map(Object.class::cast).orElse(text)));
    return json;
  }

  private static Json launch(Outcome.Measured launch) {
    LaunchSpec spec = launch.spec();
    return new Json()
        .put("label", spec.label())
        .put("kernel", spec.kernel())
        .put("grid", sizes(spec.grid()))
        .put("block", sizes(spec.block()))
        .put("dynamicSharedBytes", spec.dynamicSharedBytes())
        .put("partial", launch.profile().isPartial())
        .put("metrics", launch.profile().metrics())
        .put("counters", launch.profile().counters());
  }

  private static List<Json> operations(List<Operation> operations) {
    double origin = operations.isEmpty() ? 0 : operations.get(0).startSeconds();
    return operations.stream()
        .map(
            operation ->
                new Json()
                    .put("kind", operation.kind().label())
                    .put("label", operation.label())
                    .put("stream", operation.stream())
                    .put("startNs", Math.round(1e9 * (operation.startSeconds() - origin)))
                    .put("endNs", Math.round(1e9 * (operation.endSeconds() - origin)))
                    .put("bytes", operation.bytes()))
        .toList();
  }

  private static List<Integer> sizes(Extent extent) {
    return List.of(extent.x(), extent.y(), extent.z());
  }

  private static Json finding(Finding finding) {
    return new Json()
        .put("kind", finding.kind().label())
        .put("message", finding.message())
        .put("file", finding.location().file())
        .put("line", finding.location().line())
        .put("count", finding.count());
  }

  private Json options() {
    return new Json()
        .put("functional", settings.functional())
        .put("check", settings.checked())
        .put("cacheControl", settings.flushCaches() ? "all" : "none")
        .put(
            "maxRegisters",
            settings.maxRegisters().isPresent() ? settings.maxRegisters().getAsInt() : null)
        .put(
            "maxInstructions",
            settings.maxInstructions().isPresent() ? settings.maxInstructions().getAsLong() : null)
        .put("args", argOptions);
  }

  private List<Json> inputs() {
    return Stream.concat(
            workload.inputFiles().stream().map(file -> input(file, workload.snapshot())),
            gpuOptions.plugins.stream().map(jar -> input(jar, gpuOptions.snapshot)))
        .toList();
  }

  private static Json input(Path file, Snapshot snapshot) {
    return new Json().put("file", file.getFileName()).put("sha256", snapshot.sha256(file));
  }
}
