package org.simt.bench.jmh;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;
import org.openjdk.jmh.results.RunResult;
import org.simt.bench.io.text.Json;
import org.simt.bench.workload.spec.WorkloadSpec;

/**
 * What one run of a workload's launches costs the host, and what it simulates.
 *
 * @param errorMillis half of JMH's 99.9% confidence interval; not a number after a quick run
 * @param threadCpuMillis of the launching thread, which other work on the host disturbs less
 */
record LaunchCost(
    String workload,
    double millis,
    double errorMillis,
    double threadCpuMillis,
    double warpInstructions,
    double cycles,
    double allocatedBytes) {

  private static final int ITERATION_MILLIS = 1000;

  static LaunchCost measure(
      Harness harness, WorkloadSpec workload, Map<String, String> parameters) {
    Map<String, String> all = new HashMap<>(parameters);
    all.put("workload", workload.file().toString());
    RunResult result = harness.warm(LaunchBenchmark.class, "launch", all, ITERATION_MILLIS);
    return new LaunchCost(
        workload.name(),
        result.getPrimaryResult().getScore(),
        result.getPrimaryResult().getScoreError(),
        perRun(result, "threadCpuNanos") / 1e6,
        perRun(result, "warpInstructions"),
        perRun(result, "cycles"),
        perRun(result, "allocatedBytes"));
  }

  double instructionsPerSecond() {
    return warpInstructions / (millis / 1000);
  }

  double bytesPerInstruction() {
    return allocatedBytes / warpInstructions;
  }

  Json json() {
    return new Json()
        .put("workload", workload)
        .put("millis", millis)
        .put("errorMillis", errorMillis)
        .put("threadCpuMillis", threadCpuMillis)
        .put("warpInstructions", warpInstructions)
        .put("warpInstructionsPerSecond", instructionsPerSecond())
        .put("allocatedBytesPerWarpInstruction", bytesPerInstruction());
  }

  private static double perRun(RunResult result, String total) {
    return score(result, total) / score(result, "runs");
  }

  private static double score(RunResult result, String total) {
    return requireNonNull(result.getSecondaryResults().get(total), total).getScore();
  }
}
