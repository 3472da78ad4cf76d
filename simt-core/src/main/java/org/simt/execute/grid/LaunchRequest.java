package org.simt.execute.grid;

import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import org.simt.execute.program.Program;
import org.simt.execute.warp.ClusterLayout;
import org.simt.execute.warp.ExecutionListener;
import org.simt.execute.warp.Extent;
import org.simt.memory.cache.MemoryWatcher;
import org.simt.profile.counter.IntervalTable;
import org.simt.scheduler.occupancy.Occupancy;

/**
 * A launch whose shape and arguments have been checked against the kernel and the GPU.
 *
 * @param kernelName what its source calls the kernel, where the program has the PTX name
 * @param label what profiles call it
 * @param stream the name of its stream; for a child grid, that of the host's launch
 * @param arguments packed as the kernel's parameters are laid out
 * @param constantBank the module's constant space
 * @param registers the registers a thread that set its occupancy
 * @param syncWorkspace the address of zeroed memory for a cooperative grid's barrier, or else zero
 * @param budget the warp instructions after which the launch is stopped
 * @param intervals where its counts go by time, with those of its whole family; or null
 * @param memoryWatcher is there only with a listener, which keeps the launch on one host thread
 * @param progress hears how many blocks have ended, many times a second, on the thread that waits
 */
public record LaunchRequest(
    Program program,
    String kernelName,
    String label,
    String stream,
    Extent size,
    Extent blockSize,
    ClusterLayout clusters,
    byte[] arguments,
    int[] constantBank,
    int dynamicSharedBytes,
    int registers,
    Occupancy occupancy,
    long syncWorkspace,
    long budget,
    @Nullable ExecutionListener listener,
    @Nullable MemoryWatcher memoryWatcher,
    @Nullable IntervalTable intervals,
    LongConsumer progress) {

  /** A block's static and dynamic shared memory. */
  public int sharedBytes() {
    return program.staticSharedBytes() + dynamicSharedBytes;
  }
}
