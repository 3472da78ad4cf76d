package org.simt;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.simt.check.Footprint;
import org.simt.diagnostic.InvalidInputException;
import org.simt.execute.grid.ChildKernels;
import org.simt.execute.grid.LaunchCounts;
import org.simt.execute.grid.LaunchRequest;
import org.simt.execute.warp.Extent;
import org.simt.profile.counter.Measurements;
import org.simt.source.ptx.Function;

/** The grids that descend from one launch of the host, and the sum of what they measured. */
final class ChildGrids implements ChildKernels {
  private final Launch root;
  private final @Nullable Footprint footprint;
  private final Map<Long, Kernel> kernels = new HashMap<>();
  private @Nullable Measurements sum;
  private long startedGrids;

  ChildGrids(Launch root, @Nullable Footprint footprint) {
    this.footprint = footprint;
    this.root = root;
  }

  @Override
  public @Nullable Child find(long address, Extent size, Extent blockSize, int sharedBytes) {
    Function function = root.kernel.module().linked().functionAt(address);
    if (function == null || !function.kernel() || function.body() == null) {
      return null;
    }
    Kernel kernel = kernels.computeIfAbsent(address, key -> root.kernel.sibling(function));
    // A kernel that cannot be compiled is for the host to hear of; a bad shape, for the thread.
    int registers = kernel.registers();
    try {
      Launch launch = root.child(kernel, size, blockSize, sharedBytes);
      LaunchShape.requireFit(kernel, blockSize, registers, launch.occupancy());
      return new Grid(launch);
    } catch (InvalidInputException badShape) {
      return null;
    }
  }

  long nextGridNumber() {
    return startedGrids++;
  }

  Measurements addTo(Measurements parent) {
    return sum == null ? parent : parent.including(sum);
  }

  private final class Grid implements Child {
    private final Launch launch;
    private @Nullable BoundLaunch bound;

    Grid(Launch launch) {
      this.launch = launch;
    }

    @Override
    public int argumentBytes() {
      return launch.kernel.signature().sizeBytes();
    }

    @Override
    public LaunchRequest start(byte[] arguments) {
      bound = new BoundLaunch(launch, arguments, ChildGrids.this, footprint);
      return bound.request();
    }

    @Override
    public void ended(LaunchCounts counts) {
      Measurements measured = Objects.requireNonNull(bound).measure(counts, counts.namedCounters());
      bound = null;
      sum = sum == null ? measured : sum.plus(measured);
    }
  }
}
