package org.simt.bench.exec.cuda;

import java.util.List;
import org.simt.bench.exec.cuda.KernelWork.Configuration;
import org.simt.bench.exec.cuda.Preferences.Setting;
import org.simt.config.GpuConfig;
import org.simt.diagnostic.InvalidInputException;
import org.simt.runtime.launch.ClusterRules;
import org.simt.runtime.launch.LaunchShape;
import org.simt.scheduler.occupancy.Occupancy;

/**
 * The clusters that CUDA gives a function's launches, and how many of them fit. The answers are
 * those of {@code reference/host/cluster-rules}, where they differ from CUDA's manual.
 */
public record Clusters(CudaFunction function) {
  private static final List<Setting> REQUIRED =
      List.of(Setting.CLUSTER_WIDTH, Setting.CLUSTER_HEIGHT, Setting.CLUSTER_DEPTH);

  /** Returns whether the function was compiled for clusters of whatever size. */
  public boolean mustBeSet() {
    return function.kernel().function().tuning().has("explicitcluster");
  }

  /** Returns the size along an axis that the function was compiled for or was given, or zero. */
  public int required(int axis) {
    int compiled = compiled(axis);
    return compiled > 0 ? compiled : function.preferences().get(REQUIRED.get(axis), 0);
  }

  /** Sets that size, in the preferences of the function or in those of its kernel. */
  public void require(Preferences preferences, int axis, int size) {
    CudaError.INVALID_VALUE.unless(compiled(axis) == 0 || compiled(axis) == size);
    preferences.set(REQUIRED.get(axis), size);
  }

  /** Returns the most clusters of such a launch that are resident at once. */
  public int mostActive(Configuration wanted) {
    Dim3 size = wanted.attributes().cluster();
    if (allowsNonPortable() && (long) size.x() * size.y() * size.z() > largestCluster()) {
      return 0;
    }
    int blocks = queried(wanted).clusterBlocks();
    return blocks == 0 || !blockFits(wanted)
        ? 0
        : occupancy(wanted)
            .inClusters(gpu().gpcs(), blocks)
            .clusters()
            .orElseThrow()
            .activeClusters();
  }

  /** Returns the most blocks that a cluster can have, whatever the function requires. */
  public int mostBlocks(Configuration wanted) {
    queried(wanted);
    return hasClusters() && blockFits(wanted) ? largestCluster() : 0;
  }

  /** Gives a launch its clusters, unless it {@link #lacksSize}. */
  LaunchShape give(LaunchShape shape, Dim3 wanted) {
    Dim3 required = new Dim3(required(0), required(1), required(2));
    Dim3 size = wanted.equals(Dim3.ZERO) ? required : wanted;
    if (size.equals(Dim3.ZERO) || (!hasClusters() && size.equals(new Dim3(1, 1, 1)))) {
      return shape;
    }
    CudaError.INVALID_CLUSTER_SIZE.unless(required.equals(Dim3.ZERO) || required.equals(size));
    LaunchShape clustered;
    try {
      clustered = shape.withCluster(size.x(), size.y(), size.z());
    } catch (InvalidInputException outOfRange) {
      throw CudaError.INVALID_CLUSTER_SIZE.exception();
    }
    CudaError.INVALID_CLUSTER_SIZE.unless(
        clustered.clusterBlocks() <= largestCluster()
            && ClusterRules.objection(clustered).isEmpty());
    return clustered;
  }

  /** A graph's node may be so, until it is given a size. */
  boolean lacksSize(LaunchShape shape) {
    return mustBeSet() && shape.clusterBlocks() == 0;
  }

  /** Checks what a query says of the grid and its clusters. Its block may be too large. */
  private LaunchShape queried(Configuration wanted) {
    Dim3 grid = wanted.grid();
    Dim3 block = wanted.block();
    CudaError.INVALID_VALUE.unless(block.x() > 0 && block.y() > 0 && block.z() > 0);
    LaunchShape shape;
    try {
      shape = LaunchShape.of(function.kernel(), grid.x(), grid.y(), grid.z()).asCudaCounts();
    } catch (InvalidInputException outOfRange) {
      throw CudaError.INVALID_VALUE.exception();
    }
    shape = give(shape, wanted.attributes().cluster());
    CudaError.INVALID_CLUSTER_SIZE.unless(!lacksSize(shape));
    return shape;
  }

  private boolean blockFits(Configuration wanted) {
    return wanted.sharedBytes() >= 0
        && wanted.sharedBytes() <= function.maxDynamicSharedBytes()
        && occupancy(wanted).blocksPerSm() > 0;
  }

  private Occupancy occupancy(Configuration wanted) {
    Dim3 block = wanted.block();
    int threads = (int) ((double) block.x() * block.y() * block.z());
    return function.occupancy(threads, (int) wanted.sharedBytes());
  }

  private int largestCluster() {
    int allowed =
        allowsNonPortable() ? ClusterRules.MOST_BLOCKS : ClusterRules.MOST_PORTABLE_BLOCKS;
    return Math.min(allowed, gpu().gpcs().largest());
  }

  private boolean allowsNonPortable() {
    return function.preferences().get(Setting.NON_PORTABLE_CLUSTERS, 0) != 0;
  }

  private boolean hasClusters() {
    return ClusterRules.objection(gpu(), 1).isEmpty();
  }

  private int compiled(int axis) {
    List<Integer> sizes = function.kernel().function().tuning().values("reqnctapercluster");
    return axis < sizes.size() ? sizes.get(axis) : Math.min(sizes.size(), 1);
  }

  private GpuConfig gpu() {
    return function.context().gpu().config();
  }
}
