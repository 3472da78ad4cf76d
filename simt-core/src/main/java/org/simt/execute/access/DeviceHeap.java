package org.simt.execute.access;

import java.util.HashMap;
import java.util.Map;
import org.simt.diagnostic.Finding;
import org.simt.execute.warp.Warp;
import org.simt.memory.store.Allocation;
import org.simt.memory.store.DeviceMemory;

/**
 * {@code malloc} and {@code free} in device code. Each block of memory is an allocation of its own,
 * so it has exact bounds and a use after {@code free} faults.
 */
final class DeviceHeap {
  /** CUDA's default {@code cudaLimitMallocHeapSize}. */
  private static final long DEFAULT_BYTES = 8 << 20;

  /** CUDA aligns what {@code malloc} returns to this, so nothing takes less of the heap. */
  private static final int GRAIN_BYTES = 16;

  private final DeviceMemory memory;
  private final Map<Long, Allocation> live = new HashMap<>();
  private long capacityBytes = DEFAULT_BYTES;
  private long usedBytes;
  private long calls;

  DeviceHeap(DeviceMemory memory) {
    this.memory = memory;
  }

  void setCapacityBytes(long capacityBytes) {
    this.capacityBytes = capacityBytes;
  }

  long capacityBytes() {
    return capacityBytes;
  }

  long calls() {
    return calls;
  }

  /** Returns the address of new memory, or zero if the heap is full. */
  long allocate(Warp warp, int lane, long bytes) {
    calls++;
    if (!memory.fits(bytes) || footprint(bytes) > capacityBytes - usedBytes) {
      return 0;
    }
    Allocation allocation = memory.allocate("the malloc of " + warp.describeThread(lane), bytes);
    live.put(allocation.address(), allocation);
    usedBytes += footprint(bytes);
    return allocation.address();
  }

  /** Every allocation is aligned to many pages, so only a wilder wish gets null. */
  long allocateAligned(Warp warp, int lane, long bytes, long alignment) {
    long address = allocate(warp, lane, bytes);
    if (Long.bitCount(alignment) == 1 && address % alignment == 0) {
      return address;
    }
    free(warp, lane, address);
    return 0;
  }

  void free(Warp warp, int lane, long address) {
    Allocation allocation = live.remove(address);
    if (allocation != null) {
      usedBytes -= footprint(allocation.sizeBytes());
      memory.free(allocation);
    } else if (address != 0) {
      warp.fault(Finding.Kind.OUT_OF_BOUNDS, lane, describeBadFree(address));
    }
  }

  private String describeBadFree(long address) {
    Allocation nearest = memory.nearest(address);
    if (nearest != null && nearest.isFreed() && nearest.address() == address) {
      return "frees " + nearest + " a second time; let one thread free it, once";
    }
    return "frees address 0x" + Long.toHexString(address) + ", which malloc did not return";
  }

  private static long footprint(long bytes) {
    return Math.max(GRAIN_BYTES, (bytes + GRAIN_BYTES - 1) & -GRAIN_BYTES);
  }
}
