package org.simt.execute.access;

import org.simt.execute.warp.Extent;
import org.simt.execute.warp.Warp;

/**
 * The calls behind a {@code <<<...>>>} in device code. They are made one at a time, in a fixed
 * order, while no SM runs.
 */
public interface ChildLauncher {
  // Stream handles, as in CUDA's driver_types.h and cuda_device_runtime_api.h.
  long PER_THREAD_STREAM = 2;
  long TAIL_STREAM = 3;
  long FIRE_AND_FORGET_STREAM = 4;

  /**
   * Prepares a launch, and returns the global address at which the thread will store its arguments,
   * or zero if it cannot be made.
   */
  long parameterBuffer(
      Warp parent, int lane, long kernel, Extent grid, Extent block, int sharedBytes);

  /** Queues a prepared launch in a stream, and returns a {@code cudaError_t}. */
  int launch(Warp parent, int lane, long parameterBuffer, long stream);

  /** Returns how many launches may be pending. */
  int pendingLaunches();

  /** Returns the handle of a new stream. */
  long newStream();

  /** Notes that a call of a thread has failed, and returns the error. */
  int fail(Warp parent, int lane, int error);

  /** Returns the {@code cudaError_t} of a thread's last call that failed, or zero. */
  int lastError(Warp parent, int lane, boolean reset);
}
