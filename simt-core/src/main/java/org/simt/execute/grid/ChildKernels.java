package org.simt.execute.grid;

import org.jspecify.annotations.Nullable;
import org.simt.execute.warp.Extent;

/** The kernels that the threads of a launch can launch in their turn. */
public interface ChildKernels {
  /** A kernel in a shape that fits the GPU. */
  interface Child {
    int argumentBytes();

    /** Called once, when its grid may start. */
    LaunchRequest start(byte[] arguments);

    /** Called once for a grid that has started, however it ends. */
    void ended(LaunchCounts counts);
  }

  /** Returns the kernel at an address, or null if there is none or the shape cannot run. */
  @Nullable Child find(long kernel, Extent size, Extent blockSize, int dynamicSharedBytes);
}
