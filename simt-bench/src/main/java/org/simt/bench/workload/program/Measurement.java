package org.simt.bench.workload.program;

import java.util.List;
import java.util.Optional;
import org.simt.Gpu;
import org.simt.bench.workload.host.HostProgram;
import org.simt.bench.workload.host.Outcome;
import org.simt.bench.workload.host.RunSettings;
import org.simt.bench.workload.spec.ProgramSpec;
import org.simt.bench.workload.spec.WorkloadFile;
import org.simt.bench.workload.spec.WorkloadSpec;
import org.simt.config.GpuConfig;
import org.simt.profile.Profile;

/**
 * A run of either kind of workload, of which only the figures matter.
 *
 * @param profiles of each of a workload's launches, or of each of a program's kernels
 * @param launches how many launches each of a program's profiles adds up; empty for a workload
 * @param failure the first reason not to trust them
 */
public record Measurement(List<Profile> profiles, List<Long> launches, Optional<String> failure) {
  /** Runs a workload, and drops what it prints. */
  public static Measurement of(
      WorkloadFile workload, GpuConfig config, RunSettings settings, int hostThreads) {
    if (workload instanceof ProgramSpec program) {
      Transcript ran =
          new ProgramRun(program, config, settings, hostThreads).transcribed(launch -> {});
      List<KernelTotal> kernels = ran.outcome().tally().kernels();
      return new Measurement(
          kernels.stream().map(KernelTotal::profile).toList(),
          kernels.stream().map(KernelTotal::launches).toList(),
          ran.failure().or(ran.outcome().tally()::whyNoneChosen));
    }
    WorkloadSpec listed = (WorkloadSpec) workload;
    try (Gpu gpu = HostProgram.newGpu(listed, config)) {
      gpu.setHostThreads(hostThreads);
      gpu.setOutput(printed -> {});
      Outcome outcome = new HostProgram(listed, gpu, settings).run(HostProgram.LaunchHook.NONE);
      return new Measurement(
          outcome.profiles(), List.of(), outcome.problems().stream().findFirst());
    }
  }
}
