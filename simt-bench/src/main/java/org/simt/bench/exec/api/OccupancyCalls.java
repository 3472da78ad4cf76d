package org.simt.bench.exec.api;

import org.simt.bench.exec.channel.Connection;
import org.simt.bench.exec.channel.Pointer;
import org.simt.bench.exec.cuda.Call;
import org.simt.bench.exec.cuda.Clusters;
import org.simt.bench.exec.cuda.CudaError;
import org.simt.bench.exec.cuda.CudaFunction;
import org.simt.bench.exec.cuda.KernelWork.Configuration;
import org.simt.config.GpuConfig;
import org.simt.scheduler.occupancy.SmResources;

/** The occupancy calculator, which answers as {@code cuda_occupancy.h} does. */
final class OccupancyCalls {
  private static final int WARP_THREADS = 32;

  /** The only flag, which matters on no GPU since Maxwell. */
  private static final int DISABLE_CACHING_OVERRIDE = 1;

  private OccupancyCalls() {}

  @Serves({
    "cudaOccupancyMaxActiveBlocksPerMultiprocessor",
    "cuOccupancyMaxActiveBlocksPerMultiprocessor"
  })
  static void blocks(Call call, Pointer blocks, long handle, int threads, long sharedBytes) {
    blocks.putInt(blocksPerSm(FunctionCalls.function(call, handle), threads, sharedBytes));
  }

  @Serves({
    "cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags",
    "cuOccupancyMaxActiveBlocksPerMultiprocessorWithFlags"
  })
  static void blocks(
      Call call, Pointer blocks, long handle, int threads, long sharedBytes, int flags) {
    CudaError.INVALID_VALUE.unless((flags & ~DISABLE_CACHING_OVERRIDE) == 0);
    blocks(call, blocks, handle, threads, sharedBytes);
  }

  /** As on hardware, the answer leaves out what the driver reserves for each block. */
  @Serves({"cudaOccupancyAvailableDynamicSMemPerBlock", "cuOccupancyAvailableDynamicSMemPerBlock"})
  static void sharedBytes(Call call, Pointer bytes, long handle, int blocks, int threads) {
    CudaFunction function = FunctionCalls.function(call, handle);
    CudaError.INVALID_VALUE.unless(blocks > 0 && blocks <= blocksPerSm(function, threads, 0));
    SmResources sm = function.kernel().module().gpu().sm();
    boolean prefers = blocks > 1 && function.kernel().carveOutPercent() >= 0;
    int all = prefers ? function.occupancy(threads, 0).carveOutBytes() : sm.sharedBytes();
    int share = all / blocks / sm.sharedUnitBytes() * sm.sharedUnitBytes();
    bytes.putLong(
        Math.min(share - function.resources().sharedBytes(), function.maxDynamicSharedBytes()));
  }

  /**
   * Finds the largest block that brings the most threads to an SM.
   *
   * @param sharedBytesOf a function of the program's, from a block's threads to its dynamic shared
   *     memory; or null for {@code sharedBytes}
   */
  @Serves("cuOccupancyMaxPotentialBlockSize")
  static void blockSize(
      Call call,
      Pointer grid,
      Pointer block,
      long handle,
      long sharedBytesOf,
      long sharedBytes,
      int limit) {
    CudaFunction function = FunctionCalls.function(call, handle);
    CudaError.INVALID_VALUE.unless(limit >= 0);
    GpuConfig gpu = function.context().gpu().config();
    int fullSm = gpu.smResources().maxWarps() * WARP_THREADS;
    int bestThreads = 0;
    int bestBlocks = 0;
    int threads = Math.min(function.maxBlockThreads(), limit == 0 ? Integer.MAX_VALUE : limit);
    for (;
        threads > 0 && bestThreads * bestBlocks < fullSm;
        threads = (threads - 1) & -WARP_THREADS) {
      long bytes = sharedBytesOf == 0 ? sharedBytes : ask(call, sharedBytesOf, threads);
      int blocks = blocksPerSm(function, threads, bytes);
      if (blocks * threads > bestBlocks * bestThreads) {
        bestThreads = threads;
        bestBlocks = blocks;
      }
    }
    grid.putInt(bestBlocks * gpu.smCount());
    block.putInt(bestThreads);
  }

  @Serves("cuOccupancyMaxPotentialBlockSizeWithFlags")
  static void blockSize(
      Call call,
      Pointer grid,
      Pointer block,
      long handle,
      long sharedBytesOf,
      long sharedBytes,
      int limit,
      int flags) {
    CudaError.INVALID_VALUE.unless((flags & ~DISABLE_CACHING_OVERRIDE) == 0);
    blockSize(call, grid, block, handle, sharedBytesOf, sharedBytes, limit);
  }

  @Serves({"cudaOccupancyMaxActiveClusters", "cuOccupancyMaxActiveClusters"})
  static void activeClusters(Call call, Pointer count, long handle, Pointer configuration) {
    Clusters clusters = new Clusters(FunctionCalls.function(call, handle));
    count.putInt(clusters.mostActive(launch(call, configuration)));
  }

  @Serves({"cudaOccupancyMaxPotentialClusterSize", "cuOccupancyMaxPotentialClusterSize"})
  static void clusterSize(Call call, Pointer blocks, long handle, Pointer configuration) {
    Clusters clusters = new Clusters(FunctionCalls.function(call, handle));
    blocks.putInt(clusters.mostBlocks(launch(call, configuration)));
  }

  private static Configuration launch(Call call, Pointer configuration) {
    return LaunchCalls.configurationOf(call, configuration.read(LaunchCalls.CONFIGURATION_BYTES));
  }

  private static int blocksPerSm(CudaFunction function, int threads, long sharedBytes) {
    CudaError.INVALID_VALUE.unless(threads > 0);
    return sharedBytes < 0 || sharedBytes > function.maxDynamicSharedBytes()
        ? 0
        : function.occupancy(threads, (int) sharedBytes).blocksPerSm();
  }

  private static long ask(Call call, long function, int threads) {
    Connection program = call.thread().connection();
    program.startCall(function, threads, 0, 0);
    return call.process()
        .simulation()
        .unlocked(() -> program.awaitReturn(number -> Functions.serve(call.thread(), number)));
  }
}
