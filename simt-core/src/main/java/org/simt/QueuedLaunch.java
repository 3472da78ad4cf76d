package org.simt;

import org.simt.diagnostic.KernelFaultException;
import org.simt.profile.Profile;
import org.simt.runtime.system.KernelTask;

/** A launch in a {@link Stream}. */
public final class QueuedLaunch {
  private final KernelTask task;

  QueuedLaunch(KernelTask task) {
    this.task = task;
  }

  /**
   * Waits for the launch, and returns what it measured.
   *
   * @throws KernelFaultException if it faulted or deadlocked, unless it is {@link Launch#checked}
   */
  public Profile profile() {
    return task.profile();
  }

  /** Does as {@link #profile} does, but returns this launch's fault in a partial profile. */
  public Profile tryProfile() {
    return task.tryProfile();
  }
}
