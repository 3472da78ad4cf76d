package org.simt.execute.grid;

import org.jspecify.annotations.Nullable;
import org.simt.execute.program.Program;
import org.simt.execute.warp.ExecutionListener;
import org.simt.execute.warp.Extent;
import org.simt.scheduler.occupancy.Occupancy;

/**
 * A launch whose shape and arguments have been checked against the kernel and the GPU.
 *
 * @param arguments packed as the kernel's parameters are laid out
 * @param constantBank the module's constant space
 * @param registers the registers a thread that set its occupancy
 * @param syncWorkspace the address of zeroed memory for a cooperative grid's barrier, or else zero
 * @param budget the warp instructions after which the launch is stopped
 */
public record LaunchRequest(
    Program program,
    Extent size,
    Extent blockSize,
    byte[] arguments,
    int[] constantBank,
    int dynamicSharedBytes,
    int registers,
    Occupancy occupancy,
    long syncWorkspace,
    long budget,
    @Nullable ExecutionListener listener,
    Progress progress,
    ChildKernels children) {

  /** Hears from a launch many times a second, on the thread that waits for it. */
  public interface Progress {
    void update(long finishedBlocks, long warpInstructions);
  }

  /** A block's static and dynamic shared memory. */
  public int sharedBytes() {
    return program.staticSharedBytes() + dynamicSharedBytes;
  }
}
