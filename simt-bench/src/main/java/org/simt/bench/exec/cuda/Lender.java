package org.simt.bench.exec.cuda;

/** Keeps allocations that belong to no context, and decides what freeing one means. */
public interface Lender {
  /** Does what {@code cudaFree} does, once no queued work uses the allocation. */
  void takeBack(CudaAllocation allocation);

  /** Does what {@code cudaFreeAsync} does. */
  void takeBack(CudaAllocation allocation, CudaStream stream);
}
