package org.simt.check;

import java.util.Arrays;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;
import org.simt.memory.store.Allocation;
import org.simt.memory.store.DeviceMemory;

/** Which bytes of a GPU's global memory have been written. It lasts from launch to launch. */
public final class WrittenMemory {
  private static final int BITMAP_WORDS = Allocation.PAGE_BYTES / Long.SIZE;

  private final DeviceMemory memory;

  /** For each allocation and each of its pages, one bit a byte that checked launches wrote. */
  private final Map<Allocation, long[] @Nullable []> bitmaps = new WeakHashMap<>();

  private boolean uncheckedSinceLastCheck;
  private @Nullable Allocation current;
  private long[] @Nullable [] currentBitmaps = {};
  private boolean currentIsComplete;

  public WrittenMemory(DeviceMemory memory) {
    this.memory = memory;
  }

  /** Notes a launch that the checker does not see. Any page that it touches counts as written. */
  public void noteUncheckedLaunch() {
    uncheckedSinceLastCheck = true;
  }

  DeviceMemory memory() {
    return memory;
  }

  void startLaunch() {
    current = null;
    if (uncheckedSinceLastCheck) {
      uncheckedSinceLastCheck = false;
      for (Allocation allocation : memory.allocations()) {
        assumeTouchedPagesWritten(allocation);
      }
    }
  }

  /** Whether these addresses lie in one allocation that the host has written whole. */
  boolean isComplete(long lowest, long highest) {
    return select(memory.find(lowest, highest - lowest + 1)) && currentIsComplete;
  }

  /** Whether any byte of an aligned access has been written. */
  boolean isAnyWritten(long address, int bytes) {
    Allocation allocation = memory.find(address, 1);
    if (allocation == null || (select(allocation) && currentIsComplete)) {
      return true;
    }
    long[] bitmap = currentBitmaps[pageOf(allocation, address)];
    return (bitmap != null && (bitmap[wordOf(address)] & bitsOf(address, bytes)) != 0)
        || allocation.isAnyWrittenByHost(address, bytes);
  }

  void write(long address, int bytes) {
    Allocation allocation = memory.find(address, 1);
    if (allocation != null && select(allocation) && !currentIsComplete) {
      bitmap(allocation, address)[wordOf(address)] |= bitsOf(address, bytes);
    }
  }

  private void assumeTouchedPagesWritten(Allocation allocation) {
    if (select(allocation) && !currentIsComplete) {
      long end = allocation.address() + allocation.sizeBytes();
      for (long page = allocation.address(); page < end; page += Allocation.PAGE_BYTES) {
        if (allocation.hasPage(page)) {
          Arrays.fill(bitmap(allocation, page), -1);
        }
      }
    }
  }

  private boolean select(@Nullable Allocation allocation) {
    if (allocation != null && allocation != current) {
      current = allocation;
      currentIsComplete = allocation.isAllWrittenByHost();
      if (!currentIsComplete) {
        currentBitmaps =
            bitmaps.computeIfAbsent(
                allocation, key -> new long[pageOf(key, key.address() + key.sizeBytes()) + 1][]);
      }
    }
    return allocation != null;
  }

  private long[] bitmap(Allocation allocation, long address) {
    int page = pageOf(allocation, address);
    long[] bitmap = currentBitmaps[page];
    if (bitmap == null) {
      bitmap = new long[(int) Math.min(BITMAP_WORDS, allocation.sizeBytes() / Long.SIZE + 1)];
      currentBitmaps[page] = bitmap;
    }
    return bitmap;
  }

  private static int pageOf(Allocation allocation, long address) {
    return (int) ((address - allocation.address()) / Allocation.PAGE_BYTES);
  }

  private static int wordOf(long address) {
    return ((int) address & (Allocation.PAGE_BYTES - 1)) / Long.SIZE;
  }

  private static long bitsOf(long address, int bytes) {
    return ((1L << bytes) - 1) << (address & (Long.SIZE - 1));
  }
}
