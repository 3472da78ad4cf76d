package org.simt.runtime.engine;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.simt.diagnostic.InvalidInputException;
import org.simt.execute.grid.LaunchCounts;
import org.simt.execute.warp.Extent;
import org.simt.profile.counter.Measurements;
import org.simt.runtime.launch.ClusterRules;
import org.simt.runtime.launch.GridLaunch;
import org.simt.runtime.launch.LaunchShape;
import org.simt.runtime.launch.LoadedKernel;

/** The grids that descend from one launch of the host, and the sum of what they measured. */
final class ChildGrids {
  private final GridLaunch root;
  private final Map<Long, LoadedKernel> kernels = new HashMap<>();
  private @Nullable Measurements sum;
  private long startedGrids;

  ChildGrids(GridLaunch root) {
    this.root = root;
  }

  /**
   * Returns a launch of the kernel at an address, or null if there is none or it cannot run. Bad
   * clusters, which have an error of their own, are left to the caller.
   */
  @Nullable LaunchShape find(long address, Extent size, Extent blockSize, int sharedBytes) {
    LoadedKernel kernel = kernels.computeIfAbsent(address, root.kernel()::siblingAt);
    if (kernel == null) {
      return null;
    }
    // A kernel that cannot be compiled is for the host to hear of; a bad shape, for the thread.
    kernel.registers();
    try {
      LaunchShape shape =
          LaunchShape.of(kernel, size.x(), size.y(), size.z())
              .withBlock(blockSize.x(), blockSize.y(), blockSize.z())
              .withDynamicSharedBytes(sharedBytes)
              .asCudaCounts();
      if (ClusterRules.objection(shape).isEmpty()) {
        shape.requireFit();
      }
      return shape;
    } catch (InvalidInputException badShape) {
      return null;
    }
  }

  GridLaunch start(LaunchShape child, byte[] parameters) {
    return root.descendant(child, parameters, ++startedGrids);
  }

  /** Called once for a child that has started, however it ends. */
  void ended(GridLaunch child, LaunchCounts counts) {
    Measurements measured = child.measure(counts, counts.namedCounters());
    sum = sum == null ? measured : sum.plus(measured);
  }

  Measurements addTo(Measurements parent) {
    return sum == null ? parent : parent.including(sum);
  }
}
