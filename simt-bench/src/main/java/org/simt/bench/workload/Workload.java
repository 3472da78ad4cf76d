package org.simt.bench.workload;

import java.nio.file.Path;
import java.util.function.UnaryOperator;
import org.simt.Gpu;
import org.simt.Launch;
import org.simt.bench.workload.host.HostProgram;
import org.simt.bench.workload.host.Outcome;
import org.simt.bench.workload.host.RunSettings;
import org.simt.bench.workload.spec.WorkloadReader;
import org.simt.bench.workload.spec.WorkloadSpec;
import org.simt.diagnostic.InvalidInputException;
import org.simt.diagnostic.KernelFaultException;
import org.simt.profile.Profile;

/**
 * A workload file: buffers, their contents, and launches. It is immutable, and may be run any
 * number of times on any GPUs.
 *
 * <pre>{@code
 * Workload saxpy = Workload.load(Path.of("workloads/saxpy"));
 * try (Gpu gpu = Gpu.create(GpuConfig.h100())) {
 *   WorkloadResult result = saxpy.run(gpu);
 *   long cycles = result.profile("saxpy").cycles();
 *   float[] y = result.buffer("y").asFloats().toArray();
 * }
 * }</pre>
 */
public final class Workload {
  private final WorkloadSpec spec;
  private final RunSettings settings;

  private Workload(WorkloadSpec spec, RunSettings settings) {
    this.spec = spec;
    this.settings = settings;
  }

  /**
   * Reads a workload file, or the {@code workload.yaml} in a folder.
   *
   * @throws InvalidInputException with the file, line and cause, if the file is wrong
   */
  public static Workload load(Path fileOrFolder) {
    return new Workload(WorkloadReader.read(fileOrFolder), RunSettings.DEFAULT);
  }

  /** Returns the name of the workload's folder, or of its file if that is not workload.yaml. */
  public String name() {
    return spec.name();
  }

  /** Returns the file's {@code description}, or the empty string. */
  public String description() {
    return spec.description();
  }

  /** Returns this workload, but leaving the caches as they are instead of emptying them. */
  public Workload keepingCaches() {
    return new Workload(spec, settings.withFlushCaches(false));
  }

  /**
   * Allocates and fills the buffers, and runs the launches in order, each from empty caches.
   *
   * @throws InvalidInputException if the module is wrong, or a buffer or a launch does not fit
   * @throws KernelFaultException if a kernel faults
   */
  public WorkloadResult run(Gpu gpu) {
    return run(gpu, UnaryOperator.identity());
  }

  /**
   * Runs as {@link #run(Gpu)} does, with a change to every launch, such as {@code
   * Launch::functional} or {@code Launch::checked}. A launch that runs out of its budget, or faults
   * under the checker, is the last, and its profile is partial.
   */
  public WorkloadResult run(Gpu gpu, UnaryOperator<Launch> eachLaunch) {
    HostProgram program = new HostProgram(spec, gpu, settings);
    Outcome outcome = program.run((launchSpec, launch) -> eachLaunch.apply(launch));
    boolean checked = outcome.profiles().stream().anyMatch(Profile::isChecked);
    if (!checked && outcome.stopped().isPresent() && !outcome.findings().isEmpty()) {
      throw new KernelFaultException(outcome.findings());
    }
    return new WorkloadResult(spec, program, outcome, program.timeline());
  }
}
