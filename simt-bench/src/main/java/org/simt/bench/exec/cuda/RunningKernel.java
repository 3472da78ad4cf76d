package org.simt.bench.exec.cuda;

import java.util.Optional;
import org.simt.diagnostic.Finding;
import org.simt.profile.Profile;
import org.simt.runtime.launch.LaunchOptions;
import org.simt.runtime.system.KernelTask;

/** Follows a launch: it keeps shared memory fresh, and turns a fault into a sticky error. */
record RunningKernel(CudaProcess process, LaunchWatcher.Watch watch)
    implements KernelTask.Listener, LaunchOptions.Progress {
  @Override
  public void starting() {
    process.simulation().exchange();
    synchronized (process.session()) {
      watch.onStart().run();
    }
  }

  @Override
  public void advanced(long finishedBlocks, long blocks) {
    process.simulation().checkpoint();
    watch.options().progress().advanced(finishedBlocks, blocks);
  }

  /** The checker lets a kernel go on after a bad access, and so does the program. */
  @Override
  public void ended(Profile profile) {
    process.simulation().exchange();
    Optional<Finding> fault =
        profile.findings().stream()
            .filter(
                each ->
                    !profile.isChecked()
                        || each.kind() == Finding.Kind.TRAP
                        || each.kind() == Finding.Kind.DEADLOCK)
            .findFirst();
    if (fault.isPresent() || profile.isPartial()) {
      process.simulation().fail(fault.map(RunningKernel::errorOf).orElse(CudaError.LAUNCH_TIMEOUT));
      String why = fault.map(Finding::toString).or(profile::stopReason).orElseThrow();
      process.session().problem(profile.label() + " did not finish: " + why);
    }
  }

  @Override
  public void settled(Profile profile) {
    synchronized (process.session()) {
      watch.onEnd().accept(profile);
    }
  }

  private static CudaError errorOf(Finding fault) {
    return switch (fault.kind()) {
      case OUT_OF_BOUNDS -> CudaError.ILLEGAL_ADDRESS;
      case MISALIGNED -> CudaError.MISALIGNED_ADDRESS;
      case DEADLOCK -> CudaError.LAUNCH_TIMEOUT;
      case TRAP, RACE, BARRIER_DIVERGENCE, WARP_SYNC_MASK, UNINITIALIZED ->
          errorOfTrap(fault.message());
    };
  }

  private static CudaError errorOfTrap(String message) {
    if (message.contains("fails the assertion")) {
      return CudaError.ASSERT;
    }
    return message.contains("overflows its stack")
        ? CudaError.ILLEGAL_ADDRESS
        : CudaError.LAUNCH_FAILURE;
  }
}
