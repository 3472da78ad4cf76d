package org.simt;

import java.util.List;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;
import org.simt.diagnostic.KernelFaultException;
import org.simt.profile.Profile;
import org.simt.profile.counter.Measurements;
import org.simt.runtime.system.KernelTask;

/** A launch in a {@link Stream}. */
public final class QueuedLaunch {
  private final Host host;
  private final HostLaunch work;
  private final KernelTask task;

  QueuedLaunch(Launch launch, @Nullable Object[] arguments, boolean inStream) {
    Gpu gpu = launch.kernel.module().gpu();
    host = gpu.host();
    work = new HostLaunch(launch, arguments, inStream);
    task = new KernelTask(gpu.device(), launch.label, work);
  }

  /**
   * Waits for the launch, and returns what it measured.
   *
   * @throws KernelFaultException if it faulted or deadlocked, unless it is {@link Launch#checked}
   */
  public Profile profile() {
    Profile profile = tryProfile();
    if (!work.faults().isEmpty()) {
      throw new KernelFaultException(work.faults());
    }
    return profile;
  }

  /** Does as {@link #profile} does, but returns this launch's fault in a partial profile. */
  public Profile tryProfile() {
    host.await(List.of(task), work);
    Measurements measured = work.measured();
    if (measured == null) {
      throw new CancellationException(
          "the launch of " + task.label() + " was dropped, by an exception or by closing a GPU");
    }
    return Profile.of(measured);
  }

  KernelTask task() {
    return task;
  }
}
