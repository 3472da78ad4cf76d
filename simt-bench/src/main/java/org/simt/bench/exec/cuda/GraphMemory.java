package org.simt.bench.exec.cuda;

import org.jspecify.annotations.Nullable;

/**
 * What a node of a graph allocates. It has its address, and its bytes, for as long as any graph
 * names it or it is live: launched, and not yet freed.
 */
public final class GraphMemory implements Lender {
  /** The node that makes it live. */
  public record Allocation(GraphMemory memory) implements Work {
    @Override
    public void enqueue(CudaStream stream) {
      if (!memory.live) {
        memory.live = true;
        memory.references.retain(1);
        memory.pool.add(memory);
      }
    }
  }

  /** The node, or the call, that frees it. */
  public record Free(GraphMemory memory) implements Work {
    @Override
    public void enqueue(CudaStream stream) {
      memory.endLife();
      stream.whenReached(() -> memory.references.release(1));
    }
  }

  private final CudaAllocation allocation;
  private final GraphPool pool;
  private final References references;
  private boolean live;

  public GraphMemory(CudaProcess process, Pools.Use use, long bytes) {
    CudaError.NOT_SUPPORTED.unless(use.kind() == CudaAllocation.Kind.DEVICE);
    CudaError.INVALID_VALUE.unless(bytes != 0);
    pool = process.pools().ofGraphs(use.place().id());
    allocation = process.allocations().allocateOnDevice(process.primary(use.place().id()), bytes);
    allocation.setLender(this);
    references = new References(this::discard);
  }

  public long address() {
    return allocation.region().address();
  }

  public long sizeBytes() {
    return allocation.region().sizeBytes();
  }

  public int device() {
    return allocation.context().device();
  }

  @Override
  public void takeBack(CudaAllocation same) {
    endLife();
    references.release(1);
  }

  @Override
  public void takeBack(CudaAllocation same, CudaStream stream) {
    stream.submit(new Free(this));
  }

  /** Frees the memory of an allocation that no graph has taken. */
  public static void discardIfUnused(Work work) {
    if (work instanceof Allocation made) {
      made.memory.references.retain(1);
      made.memory.references.release(1);
    }
  }

  /** Returns what a node allocates or frees, or null. */
  static @Nullable GraphMemory of(Work work) {
    if (work instanceof Allocation allocating) {
      return allocating.memory;
    }
    return work instanceof Free freeing ? freeing.memory : null;
  }

  boolean isLive() {
    return live;
  }

  References references() {
    return references;
  }

  private void endLife() {
    CudaError.INVALID_VALUE.unless(live);
    live = false;
  }

  private void discard() {
    pool.remove(this);
    allocation.discard();
  }
}
