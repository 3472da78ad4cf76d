package org.simt.execute.access;

import org.jspecify.annotations.Nullable;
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
      Allocation owner = ownerOf(lowest);
      LaneWords.scatter(pageForWriting(owner, lowest), pageStart(lowest), access, data);
      if (owner != null && owner.isMirrored()) {
        noteWritten(owner, access);
      }
      return;
    }
    for (int rest = access.lanes; rest != 0; rest &= rest - 1) {
      int lane = Lanes.first(rest);
      long address = access.address(lane);
      Allocation owner = ownerOf(address);
      int[] page = pageForWriting(owner, address);
      LaneWords.write(page, Allocation.wordInPage(address), access, lane, data);
      if (owner != null) {
        owner.noteWritten(address, access.bytes);
      }
    }
  }

  /** Performs an atomic in lane order, and returns whether memory changed. */
  boolean update(MemoryAccess access, AtomicFunction function, int[] operands, int[] previous) {
    boolean changed = false;
    for (int rest = access.lanes; rest != 0; rest &= rest - 1) {
      int lane = Lanes.first(rest);
      long address = access.address(lane);
      Allocation owner = ownerOf(address);
      int[] page = pageForWriting(owner, address);
      int index = Allocation.wordInPage(address);
      if (LaneWords.update(page, index, access, lane, function, operands, previous)) {
        changed = true;
        if (owner != null && owner.isMirrored()) {
          noteChanged(owner, access, lane, page[index] ^ previous[lane * access.words()]);
        }
      }
    }
    return changed;
  }

  int[] pageForReading(long address) {
    Allocation allocation = ownerOf(address);
    return allocation == null ? freedPage() : allocation.pageForReading(address);
  }

  private @Nullable Allocation ownerOf(long address) {
    Allocation owner = memory.find(address, 1);
    return owner != null ? owner : memory.around(address);
  }

  private int[] pageForWriting(@Nullable Allocation owner, long address) {
    return owner == null ? freedPage() : owner.pageForWriting(address);
  }

  private static void noteWritten(Allocation owner, MemoryAccess access) {
    if (access.lanes == Lanes.ALL && access.pattern == MemoryAccess.Pattern.CONTIGUOUS) {
      owner.noteWritten(access.base, Lanes.COUNT * access.bytes);
      return;
    }
    for (int rest = access.lanes; rest != 0; rest &= rest - 1) {
      owner.noteWritten(access.address(Lanes.first(rest)), access.bytes);
    }
  }

  /** A selective atomic may stand for a narrower one, whose neighbours are the host's to write. */
  private static void noteChanged(
      Allocation owner, MemoryAccess access, int lane, int changedBits) {
    long address = access.address(lane);
    if (!access.isSelective || access.bytes != Integer.BYTES) {
      owner.noteWritten(address, access.bytes);
      return;
    }
    for (int i = 0; i < Integer.BYTES; i++) {
      if ((byte) (changedBits >>> (i * Byte.SIZE)) != 0) {
        owner.noteWritten(address + i, 1);
      }
    }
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
