package org.simt.bench.sweep;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.simt.Gpu;
import org.simt.bench.io.text.Crashes;
import org.simt.bench.workload.host.HostProgram;
import org.simt.bench.workload.host.Outcome;
import org.simt.bench.workload.host.RunSettings;
import org.simt.bench.workload.spec.WorkloadSpec;
import org.simt.config.GpuConfig;

/**
 * What one point of a sweep simulates. Each of the point's choices changes it in turn.
 *
 * @param changes to {@code base}; made together at the end, since only the whole need be valid
 * @param gpus how many GPUs share the work
 */
record Job(
    WorkloadSpec workload,
    GpuConfig base,
    Map<String, String> changes,
    RunSettings settings,
    int gpus) {

  GpuConfig config() {
    return changes.isEmpty() ? base : base.with(changes);
  }

  Job withWorkload(UnaryOperator<WorkloadSpec> edit) {
    return new Job(edit.apply(workload), base, changes, settings, gpus);
  }

  Job withBase(GpuConfig base) {
    return new Job(workload, base, changes, settings, gpus);
  }

  Job with(String key, String value) {
    Map<String, String> more = new LinkedHashMap<>(changes);
    more.put(key, value);
    return new Job(workload, base, more, settings, gpus);
  }

  Job withMaxRegisters(int cap) {
    return new Job(workload, base, changes, settings.withMaxRegisters(cap), gpus);
  }

  Job withGpus(int gpus) {
    return new Job(workload, base, changes, settings, gpus);
  }

  /**
   * Simulates on one host thread, since points are the cheaper thing to run side by side. No
   * failure escapes, so that the other points go on.
   */
  PointResult run() {
    try (Gpu gpu = Gpu.create(config())) {
      gpu.setOutput(printed -> {});
      Outcome outcome = new HostProgram(workload, gpu, settings).run(HostProgram.LaunchHook.NONE);
      return outcome.problems().isEmpty()
          ? new PointResult(outcome.profiles().stream().map(PointResult.Row::of).toList(), "")
          : PointResult.failure(outcome.problems().get(0));
    } catch (RuntimeException | AssertionError | StackOverflowError | OutOfMemoryError e) {
      return PointResult.failure(Crashes.describe(e));
    }
  }
}
