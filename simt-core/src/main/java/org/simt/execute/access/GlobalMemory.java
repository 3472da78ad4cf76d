package org.simt.execute.access;

import org.simt.execute.warp.AtomicFunction;
import org.simt.execute.warp.Lanes;
import org.simt.execute.warp.MemoryAccess;
import org.simt.memory.store.Allocation;
import org.simt.memory.store.DeviceMemory;

/** Admitted accesses, performed on device memory itself. */
final class GlobalMemory {
  /**
   * Stands in for an allocation that a thread freed in the window in which another used it. That is
   * a race, so whatever the other reads here will do, as long as it is the same in every run.
   */
  private int[] freedPage = {};

  private final DeviceMemory memory;

  GlobalMemory(DeviceMemory memory) {
    this.memory = memory;
  }

  void read(MemoryAccess access, int word, int[] row) {
    long lowest = access.lowest();
    if (pageStart(lowest) == pageStart(access.highest())) {
      LaneWords.gather(pageForReading(lowest), pageStart(lowest), access, word, row);
      return;
    }
    for (int rest = access.lanes; rest != 0; rest &= rest - 1) {
      int lane = Lanes.first(rest);
      long address = access.address(lane);
      int whole = pageForReading(address)[Allocation.wordInPage(address) + word];
      row[lane] = LaneWords.extract(whole, address, access.bytes);
    }
  }

  void write(MemoryAccess access, int[] data) {
    long lowest = access.lowest();
    if (pageStart(lowest) == pageStart(access.highest())) {
      LaneWords.scatter(pageForWriting(lowest), pageStart(lowest), access, data);
      return;
    }
    for (int rest = access.lanes; rest != 0; rest &= rest - 1) {
      int lane = Lanes.first(rest);
      long address = access.address(lane);
      LaneWords.write(pageForWriting(address), Allocation.wordInPage(address), access, lane, data);
    }
  }

  /** Performs an atomic in lane order, and returns whether memory changed. */
  boolean update(MemoryAccess access, AtomicFunction function, int[] operands, int[] previous) {
    boolean changed = false;
    for (int rest = access.lanes; rest != 0; rest &= rest - 1) {
      int lane = Lanes.first(rest);
      long address = access.address(lane);
      int[] page = pageForWriting(address);
      int index = Allocation.wordInPage(address);
      changed |= LaneWords.update(page, index, access, lane, function, operands, previous);
    }
    return changed;
  }

  int[] pageForReading(long address) {
    Allocation allocation = memory.find(address, 1);
    return allocation == null ? freedPage() : allocation.pageForReading(address);
  }

  private int[] pageForWriting(long address) {
    Allocation allocation = memory.find(address, 1);
    return allocation == null ? freedPage() : allocation.pageForWriting(address);
  }

  private int[] freedPage() {
    if (freedPage.length == 0) {
      freedPage = new int[Allocation.PAGE_BYTES / Integer.BYTES];
    }
    return freedPage;
  }

  private static long pageStart(long address) {
    return address & -Allocation.PAGE_BYTES;
  }
}
