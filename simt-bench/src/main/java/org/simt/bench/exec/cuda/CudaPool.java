package org.simt.bench.exec.cuda;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.simt.runtime.system.Marker;

/**
 * A pool for allocations in a stream's order. Memory is there at once, and goes when the stream
 * gets to where it was freed. What the pool holds in reserve is only counted.
 */
public final class CudaPool extends Handle implements Lender {
  /** An H100's pools grow and shrink by this much. */
  private static final long CHUNK_BYTES = 32 << 20;

  /** A free that its stream has not got to. It is known by its identity. */
  private static final class Return {
    final CudaStream stream;

    Return(CudaStream stream) {
      this.stream = stream;
    }
  }

  private final CudaProcess process;
  private final Pools.Use use;
  private final long mostBytes;
  private final Set<CudaAllocation> lent = new HashSet<>();
  private final Map<CudaAllocation, Return> returning = new LinkedHashMap<>();
  private final Map<Integer, Integer> reusePolicies = new HashMap<>();
  private final Map<Location, Integer> access = new HashMap<>();
  private final Gauge used = new Gauge();
  private final Gauge reserved = new Gauge();
  private long thresholdBytes;
  private @Nullable Marker lastFree;

  /** Makes a pool that has no limit if {@code mostBytes} is zero. */
  public CudaPool(CudaProcess process, Pools.Use use, long mostBytes) {
    super(process);
    this.process = process;
    this.use = use;
    this.mostBytes = mostBytes <= 0 ? Long.MAX_VALUE : mostBytes;
  }

  public Pools.Use use() {
    return use;
  }

  /** Returns the switches that the program has set. They change nothing. */
  public Map<Integer, Integer> reusePolicies() {
    return reusePolicies;
  }

  /** Returns the access that the program has given to other places. They have it anyway. */
  public Map<Location, Integer> access() {
    return access;
  }

  public Gauge used() {
    return used;
  }

  public Gauge reserved() {
    if (lastFree != null && lastFree.isSeen()) {
      lastFree = null;
      trim(thresholdBytes);
    }
    return reserved;
  }

  public long thresholdBytes() {
    return thresholdBytes;
  }

  /** Sets how much stays in reserve when the host has waited for a free. It is unsigned. */
  public void setThresholdBytes(long bytes) {
    reserved();
    thresholdBytes = bytes;
  }

  public void trim(long keptBytes) {
    if (Long.compareUnsigned(keptBytes, reserved().bytes()) < 0) {
      reserved.set(inChunks(Math.max(keptBytes, used.bytes())));
    }
  }

  /** Returns the address of memory that a stream may use from now on. */
  public long allocate(Call call, CudaStream stream, long bytes) {
    CudaError.OUT_OF_MEMORY.unless(bytes > 0 && bytes <= mostBytes - used.bytes());
    CudaAllocation allocation =
        returning.entrySet().stream()
            .filter(each -> each.getValue().stream == stream)
            .map(Map.Entry::getKey)
            .filter(each -> each.region().sizeBytes() == bytes)
            .findFirst()
            .orElseGet(() -> allocateAnew(call, bytes));
    returning.remove(allocation);
    lent.add(allocation);
    used.set(used.bytes() + bytes);
    reserved.set(Math.max(reserved().bytes(), inChunks(used.bytes())));
    return allocation.region().address();
  }

  @Override
  public void takeBack(CudaAllocation allocation) {
    endLoan(allocation);
    allocation.discard();
    trim(thresholdBytes);
  }

  @Override
  public void takeBack(CudaAllocation allocation, CudaStream stream) {
    CudaError.INVALID_VALUE.unless(!stream.isCapturing());
    stream.submit(
        into -> {
          endLoan(allocation);
          discardLater(allocation, into);
        });
  }

  /** Frees, in a stream's order, an allocation that is from no pool. */
  public void adopt(CudaAllocation allocation, CudaStream stream) {
    CudaError.INVALID_VALUE.unless(!stream.isCapturing());
    stream.submit(
        into -> {
          allocation.setLender(this);
          discardLater(allocation, into);
        });
  }

  /** What it has lent stays. */
  @Override
  public void release() {
    process.pools().forget(this);
    super.release();
  }

  static long inChunks(long bytes) {
    return (bytes + CHUNK_BYTES - 1) & -CHUNK_BYTES;
  }

  private CudaAllocation allocateAnew(Call call, long bytes) {
    Location place = use.place();
    CudaContext home = place.isDevice() ? process.primary(place.id()) : call.context();
    if (bytes > home.gpu().availableBytes()) {
      call.await(returning.values().stream().map(each -> each.stream.tail()).toList());
    }
    CudaAllocation allocation =
        use.kind() == CudaAllocation.Kind.DEVICE
            ? process.allocations().allocateOnDevice(home, bytes)
            : process.allocations().allocateShared(call, use.kind(), bytes, 0);
    allocation.setLender(this);
    return allocation;
  }

  private void endLoan(CudaAllocation allocation) {
    CudaError.INVALID_VALUE.unless(lent.remove(allocation));
    used.set(used.bytes() - allocation.region().sizeBytes());
  }

  private void discardLater(CudaAllocation allocation, CudaStream stream) {
    Return free = new Return(stream);
    returning.put(allocation, free);
    stream.whenReached(
        () -> {
          if (returning.remove(allocation, free)) {
            allocation.discard();
          }
        });
    reserved();
    lastFree = stream.tail();
  }
}
