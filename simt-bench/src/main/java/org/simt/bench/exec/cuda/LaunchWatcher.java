package org.simt.bench.exec.cuda;

import java.util.function.Consumer;
import org.simt.profile.Profile;
import org.simt.runtime.launch.LaunchOptions;
import org.simt.runtime.launch.LaunchShape;

/**
 * Decides how each launch is simulated, and takes what it measured. It and what it returns are
 * called by one thread at a time, apart from observers and progress listeners.
 */
public interface LaunchWatcher {
  /**
   * How one launch runs.
   *
   * @param onStart runs within the simulation, where regions can be read, as the grid starts
   * @param onEnd runs once the profile is final, and never if the launch is dropped
   */
  record Watch(
      LaunchShape shape, LaunchOptions options, Runnable onStart, Consumer<Profile> onEnd) {}

  /** Is called as the launch is queued. */
  Watch watch(KernelLaunch launch);
}
