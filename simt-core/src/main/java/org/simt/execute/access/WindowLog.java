package org.simt.execute.access;

import java.util.Arrays;
import org.simt.execute.warp.Lanes;
import org.simt.execute.warp.MemoryAccess;
import org.simt.execute.warp.MemoryAccess.Kind;
import org.simt.execute.warp.Space;
import org.simt.execute.warp.Warp;
import org.simt.memory.store.Allocation;
import org.simt.memory.store.DeviceMemory;

/**
 * What one SM has done to global memory in the current window, in order of issue.
 *
 * <p>The SM's own loads must see its stores. Most kernels never read an allocation that they write,
 * so the log is replayed onto a {@link LineOverlay} only when a load touches such an allocation.
 */
final class WindowLog {
  private static final long EVERY_ALLOCATION = -1;

  private final DeviceMemory memory;
  private final LineOverlay overlay;
  private LoggedAccess[] entries = {};
  private long[] cycles = {};
  private int size;
  private int replayed;

  /** Sets of allocations, with one bit standing for every 64th. */
  private long written;

  private long updated;

  WindowLog(DeviceMemory memory) {
    this.memory = memory;
    overlay = new LineOverlay(new GlobalMemory(memory));
  }

  LoggedAccess add(Warp warp, MemoryAccess access) {
    if (size == entries.length) {
      grow();
    }
    if (access.kind != Kind.LOAD && access.space == Space.GLOBAL) {
      long allocations = allocationsOf(access);
      written |= allocations;
      updated |= access.kind == Kind.STORE ? 0 : allocations;
    }
    cycles[size] = warp.processor().cycle();
    LoggedAccess entry = entries[size++];
    entry.start(access);
    return entry;
  }

  /** Whether device memory might not show this SM what it should see at these addresses. */
  boolean mayHaveWritten(MemoryAccess access) {
    return touches(written, access) && overlay().mayHold(access);
  }

  boolean hasAtomicUnder(MemoryAccess access) {
    return touches(updated, access) && overlay().hasAtomicUnder(access);
  }

  /** Reads memory as of the last boundary, under this SM's own writes. */
  void read(MemoryAccess access, int word, int[] row) {
    overlay().read(access, word, row);
  }

  /** Reads words of a line if this SM has written to it, and returns whether it has. */
  boolean readWritten(long address, int[] into, int words) {
    if (written == 0) {
      return false;
    }
    Allocation owner = memory.find(address, 1);
    return (owner == null || (written & 1L << owner.ordinal()) != 0)
        && overlay().readLine(address, into, words);
  }

  int size() {
    return size;
  }

  LoggedAccess entry(int index) {
    return entries[index];
  }

  long cycleOf(int index) {
    return cycles[index];
  }

  /** Starts an empty window. The old entries can be read until the first new one is added. */
  void clear() {
    size = 0;
    replayed = 0;
    written = 0;
    updated = 0;
    overlay.clear();
  }

  private boolean touches(long allocations, MemoryAccess access) {
    return allocations != 0 && (allocations & allocationsOf(access)) != 0;
  }

  private long allocationsOf(MemoryAccess access) {
    long lowest = access.lowest();
    Allocation only = memory.find(lowest, access.highest() - lowest + 1);
    if (only != null) {
      return 1L << only.ordinal();
    }
    long allocations = 0;
    for (int rest = access.lanes; rest != 0; rest &= rest - 1) {
      Allocation owner = memory.find(access.address(Lanes.first(rest)), 1);
      allocations |= owner == null ? EVERY_ALLOCATION : 1L << owner.ordinal();
    }
    return allocations;
  }

  private LineOverlay overlay() {
    while (replayed < size) {
      overlay.replay(entries[replayed++]);
    }
    return overlay;
  }

  private void grow() {
    int capacity = size + Math.max(4, size / 2);
    cycles = Arrays.copyOf(cycles, capacity);
    entries = Arrays.copyOf(entries, capacity);
    for (int i = size; i < capacity; i++) {
      entries[i] = new LoggedAccess();
    }
  }
}
