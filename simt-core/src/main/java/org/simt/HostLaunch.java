package org.simt;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.simt.check.Footprint;
import org.simt.diagnostic.Finding;
import org.simt.execute.grid.LaunchCounts;
import org.simt.execute.grid.LaunchRequest;
import org.simt.profile.counter.CounterValues;
import org.simt.profile.counter.Measurements;
import org.simt.runtime.system.KernelTask;
import org.simt.runtime.system.Transfer;

/** A launch by the host, from when it is queued until its measurements are final. */
final class HostLaunch implements KernelTask.Work {
  private final Launch launch;
  private final Gpu gpu;
  private final byte[] arguments;
  private @Nullable Footprint footprint;
  private @Nullable BoundLaunch running;
  private @Nullable Measurements measured;

  /** Refuses a launch that is wrong. No copy of its GPU can overlap it unless it is in a stream. */
  HostLaunch(Launch launch, @Nullable Object[] values, boolean inStream) {
    this.launch = launch;
    Kernel kernel = launch.kernel;
    gpu = kernel.module().gpu();
    gpu.requireOpen();
    arguments = kernel.signature().bind(gpu, values).bytes().array();
    LaunchShape.requireFit(kernel, launch.block, launch.effectiveRegisters(), launch.occupancy());
    if (launch.cooperative) {
      LaunchShape.requireResident(kernel, launch.grid, launch.occupancy());
    }
    footprint = launch.checked && (inStream || gpu.host().gpuCount > 1) ? new Footprint() : null;
  }

  @Override
  public boolean isFunctional() {
    return launch.functional;
  }

  @Override
  public boolean watchesCopies() {
    return footprint != null;
  }

  @Override
  public LaunchRequest start() {
    running = new BoundLaunch(launch, arguments, new ChildGrids(launch, footprint), footprint);
    return running.request();
  }

  @Override
  public CounterValues ended(LaunchCounts counts) {
    Measurements result = Objects.requireNonNull(running).measureFamily(counts);
    measured = result;
    release();
    return result.totals();
  }

  @Override
  public void settle(List<Transfer> unorderedCopies) {
    release();
    if (measured != null && footprint != null) {
      measured =
          measured.afterFindings(footprint.racesWith(unorderedCopies, gpu.device().memory()));
    }
    footprint = null;
    if (!faults().isEmpty()) {
      gpu.host().noteFault(this);
    }
  }

  /** Null if the launch was abandoned. */
  @Nullable Measurements measured() {
    return measured;
  }

  /** What is thrown: the findings of a launch that the checker did not watch. */
  List<Finding> faults() {
    return measured == null || launch.checked ? List.of() : measured.findings();
  }

  private void release() {
    if (running != null) {
      running.release();
      running = null;
    }
  }
}
