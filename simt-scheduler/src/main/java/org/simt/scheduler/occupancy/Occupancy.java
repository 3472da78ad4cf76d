package org.simt.scheduler.occupancy;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How many blocks of one shape an SM holds at once: the theoretical occupancy. */
public final class Occupancy {
  /** The limit set by a resource that the block does not use. */
  public static final int UNLIMITED = Integer.MAX_VALUE;

  private static final int WARP_THREADS = 32;

  private final SmResources sm;
  private final int warpsPerBlock;
  private final long registersPerWarp;
  private final long allocatedSharedBytes;
  private final int byWarps;
  private final int byRegisters;
  private final int bySharedMemory;
  private final @Nullable ClusterOccupancy clusters;

  private Occupancy(SmResources sm, int threads, int registersPerThread, long sharedBytes) {
    this.sm = sm;
    warpsPerBlock = (threads - 1) / WARP_THREADS + 1;
    registersPerWarp = roundUp((long) registersPerThread * WARP_THREADS, sm.registerUnit());
    allocatedSharedBytes = roundUp(sharedBytes + sm.reservedSharedBytes(), sm.sharedUnitBytes());
    byWarps = threads > sm.maxBlockThreads() ? 0 : sm.maxWarps() / warpsPerBlock;
    byRegisters = registersPerThread > sm.maxThreadRegisters() ? 0 : blocksInRegisterFile();
    bySharedMemory =
        allocatedSharedBytes == 0 ? UNLIMITED : (int) (sm.sharedBytes() / allocatedSharedBytes);
    clusters = null;
  }

  private Occupancy(Occupancy blocks, ClusterOccupancy clusters) {
    sm = blocks.sm;
    warpsPerBlock = blocks.warpsPerBlock;
    registersPerWarp = blocks.registersPerWarp;
    allocatedSharedBytes = blocks.allocatedSharedBytes;
    byWarps = blocks.byWarps;
    byRegisters = blocks.byRegisters;
    bySharedMemory = blocks.bySharedMemory;
    this.clusters = clusters;
  }

  /**
   * Calculates the occupancy. A block that cannot run at all gets 0 blocks an SM.
   *
   * @param sm the SM's resources
   * @param threadsPerBlock at least 1
   * @param registersPerThread 32-bit registers
   * @param sharedBytesPerBlock static and dynamic shared memory, without what the driver reserves
   */
  public static Occupancy of(
      SmResources sm, int threadsPerBlock, int registersPerThread, int sharedBytesPerBlock) {
    return new Occupancy(
        sm,
        SmResources.atLeast(1, threadsPerBlock, "threadsPerBlock"),
        SmResources.atLeast(0, registersPerThread, "registersPerThread"),
        SmResources.atLeast(0, sharedBytesPerBlock, "sharedBytesPerBlock"));
  }

  /** Returns this occupancy with that of {@link #clusters} of so many blocks. */
  public Occupancy inClusters(Gpcs gpcs, int blocksPerCluster) {
    SmResources.atLeast(1, blocksPerCluster, "blocksPerCluster");
    return new Occupancy(this, new ClusterOccupancy(this, sm.maxWarps(), gpcs, blocksPerCluster));
  }

  /**
   * Returns how many clusters the GPU holds, if the blocks are launched in clusters. As in Nsight
   * Compute, the other figures here take no account of them.
   */
  public Optional<ClusterOccupancy> clusters() {
    return Optional.ofNullable(clusters);
  }

  /** Returns the most blocks that are resident on one SM. */
  public int blocksPerSm() {
    return Math.min(Math.min(byWarps, byRegisters), Math.min(bySharedMemory, sm.maxBlocks()));
  }

  /** Returns the most warps that are resident on one SM. */
  public int warpsPerSm() {
    return blocksPerSm() * warpsPerBlock;
  }

  /** Returns {@link #warpsPerSm()} over the SM's slots for warps, from 0 to 1. */
  public double fraction() {
    return (double) warpsPerSm() / sm.maxWarps();
  }

  /** Returns the blocks that one resource alone would allow, or {@link #UNLIMITED}. */
  public int limit(Limiter limiter) {
    return switch (limiter) {
      case WARPS -> byWarps;
      case REGISTERS -> byRegisters;
      case SHARED_MEMORY -> bySharedMemory;
      case BLOCKS -> sm.maxBlocks();
    };
  }

  /** Returns every resource that allows no more than {@link #blocksPerSm()}: one or more. */
  public List<Limiter> limitedBy() {
    List<Limiter> limiters = new ArrayList<>();
    for (Limiter limiter : Limiter.values()) {
      if (limit(limiter) == blocksPerSm()) {
        limiters.add(limiter);
      }
    }
    return List.copyOf(limiters);
  }

  /** Returns the warps of one block, a partly filled one included. */
  public int warpsPerBlock() {
    return warpsPerBlock;
  }

  /** Returns the registers that one block takes, after rounding. */
  public long allocatedRegistersPerBlock() {
    return registersPerWarp * warpsPerBlock;
  }

  /** Returns the shared memory that one block takes, with the driver's share and after rounding. */
  public long allocatedSharedBytesPerBlock() {
    return allocatedSharedBytes;
  }

  /**
   * Returns the shared memory that the driver sets aside on each SM for such a launch, which L1
   * loses: Nsight Compute's {@code launch__shared_mem_config_size}.
   */
  public int carveOutBytes() {
    return CarveOut.bytes(sm, this);
  }

  @Override
  public String toString() {
    return blocksPerSm()
        + " blocks and "
        + warpsPerSm()
        + " of "
        + sm.maxWarps()
        + " warps an SM, limited by "
        + limitedBy()
        + (clusters == null ? "" : "; " + clusters);
  }

  /** A warp's registers all lie in its own sub-core, so each sub-core rounds down by itself. */
  private int blocksInRegisterFile() {
    if (registersPerWarp == 0) {
      return UNLIMITED;
    }
    int warpsPerSubCore = (int) (sm.registers() / sm.subCores() / registersPerWarp);
    return warpsPerSubCore * sm.subCores() / warpsPerBlock;
  }

  private static long roundUp(long value, int unit) {
    return (value + unit - 1) / unit * unit;
  }
}
