package org.simt.bench.exec.cuda;

import java.util.HashMap;
import java.util.Map;

/** The pools that a process has without asking. They outlast its contexts. */
public final class Pools {
  /** {@code cudaMemAllocationTypePinned}, which device memory is too. */
  public static final int PINNED = 1;

  private static final int MANAGED = 2;

  /** What a pool is for. */
  public record Use(Location place, CudaAllocation.Kind kind) {
    /** Takes a {@code cudaMemAllocationType}. */
    public static Use of(CudaProcess process, Location place, int type) {
      if (type == MANAGED) {
        return new Use(
            place.equals(Location.NONE) ? place : place.in(process), CudaAllocation.Kind.MANAGED);
      }
      CudaError.INVALID_VALUE.unless(type == PINNED);
      return new Use(
          place.in(process),
          place.isDevice() ? CudaAllocation.Kind.DEVICE : CudaAllocation.Kind.PINNED);
    }

    public static Use onDevice(int device) {
      return new Use(Location.ofDevice(device), CudaAllocation.Kind.DEVICE);
    }
  }

  private final CudaProcess process;
  private final Map<Use, CudaPool> defaults = new HashMap<>();
  private final Map<Use, CudaPool> chosen = new HashMap<>();
  private final Map<Integer, GraphPool> ofGraphs = new HashMap<>();

  Pools(CudaProcess process) {
    this.process = process;
  }

  public CudaPool defaultFor(Use use) {
    return defaults.computeIfAbsent(use, key -> new CudaPool(process, key, 0));
  }

  public CudaPool current(Use use) {
    return chosen.getOrDefault(use, defaultFor(use));
  }

  public void choose(Use use, CudaPool pool) {
    CudaError.INVALID_VALUE.unless(pool.use().equals(use));
    chosen.put(use, pool);
  }

  public GraphPool ofGraphs(int device) {
    return ofGraphs.computeIfAbsent(process.primary(device).device(), key -> new GraphPool());
  }

  void forget(CudaPool pool) {
    CudaError.INVALID_VALUE.unless(!defaults.containsValue(pool));
    chosen.values().remove(pool);
  }
}
