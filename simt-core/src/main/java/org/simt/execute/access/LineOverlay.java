package org.simt.execute.access;

import java.util.Arrays;
import org.simt.execute.warp.AtomicFunction;
import org.simt.execute.warp.Lanes;
import org.simt.execute.warp.MemoryAccess;
import org.simt.execute.warp.MemoryView;
import org.simt.memory.store.Allocation;

/**
 * An SM's private copies of the lines that it has written in this window. Device memory stands
 * still until the boundary, so a copy with the SM's writes applied is exactly what the SM must see,
 * and no byte masks are needed.
 */
final class LineOverlay {
  private static final int LINE_BYTES = Allocation.LINE_BYTES;
  private static final int LINE_WORDS = LINE_BYTES / Integer.BYTES;
  private static final int SECTOR_BYTES = 32;
  private static final int ABSENT = -1;

  /** An access that spans more lines than this is looked up lane by lane. */
  private static final int MAX_LINES_PROBED = 8;

  private final GlobalMemory global;

  /** An open-addressed hash table of indices into {@link #lines}. */
  private int[] table = {ABSENT};

  private long[] lines = {};
  private int[] atomicSectors = {};
  private int[] words = {};
  private int[] discarded = {};
  private int size;

  LineOverlay(GlobalMemory global) {
    this.global = global;
  }

  void replay(LoggedAccess logged) {
    MemoryAccess access = logged.access();
    if (access.kind == MemoryAccess.Kind.LOAD) {
      return;
    }
    AtomicFunction function = logged.function();
    long first = lineOf(access.lowest());
    if (function == null && first == lineOf(access.highest())) {
      long origin = first - (long) copyOf(first) * LINE_BYTES;
      LaneWords.scatter(words, origin, access, logged.data());
      return;
    }
    for (int rest = access.lanes; rest != 0; rest &= rest - 1) {
      int lane = Lanes.first(rest);
      long address = access.address(lane);
      int copy = copyOf(lineOf(address));
      int index = indexOf(copy, address);
      if (function == null) {
        LaneWords.write(words, index, access, lane, logged.data());
      } else {
        // Loads into registers wait for the true value; copies and matrix loads read this one.
        atomicSectors[copy] |= sectorBit(address);
        LaneWords.update(words, index, access, lane, function, logged.data(), discarded());
      }
    }
  }

  boolean mayHold(MemoryAccess access) {
    long first = lineOf(access.lowest());
    long last = lineOf(access.highest());
    if (last - first >= MAX_LINES_PROBED * LINE_BYTES) {
      return true;
    }
    for (long line = first; line <= last; line += LINE_BYTES) {
      if (table[slotOf(line)] != ABSENT) {
        return true;
      }
    }
    return false;
  }

  boolean hasAtomicUnder(MemoryAccess access) {
    for (int rest = access.lanes; rest != 0; rest &= rest - 1) {
      long address = access.address(Lanes.first(rest));
      int copy = table[slotOf(lineOf(address))];
      if (copy != ABSENT && (atomicSectors[copy] & sectorBit(address)) != 0) {
        return true;
      }
    }
    return false;
  }

  void read(MemoryAccess access, int word, int[] row) {
    for (int rest = access.lanes; rest != 0; rest &= rest - 1) {
      int lane = Lanes.first(rest);
      long address = access.address(lane);
      int copy = table[slotOf(lineOf(address))];
      int whole =
          copy == ABSENT
              ? global.pageForReading(address)[Allocation.wordInPage(address) + word]
              : words[indexOf(copy, address) + word];
      row[lane] = LaneWords.extract(whole, address, access.bytes);
    }
  }

  /** Reads words of a line, and returns false if it has no copy of it. */
  boolean readLine(long address, int[] into, int count) {
    int copy = table[slotOf(lineOf(address))];
    if (copy != ABSENT) {
      System.arraycopy(words, indexOf(copy, address), into, 0, count);
    }
    return copy != ABSENT;
  }

  /** Takes lines out newest first, so that each is still found where it was put. */
  void clear() {
    while (size > 0) {
      table[slotOf(lines[--size])] = ABSENT;
    }
  }

  /** The index of a line's copy, which is made if there is none. */
  private int copyOf(long line) {
    int known = table[slotOf(line)];
    if (known != ABSENT) {
      return known;
    }
    if (size == lines.length) {
      grow();
    }
    table[slotOf(line)] = size;
    lines[size] = line;
    atomicSectors[size] = 0;
    int[] page = global.pageForReading(line);
    System.arraycopy(page, Allocation.wordInPage(line), words, size * LINE_WORDS, LINE_WORDS);
    return size++;
  }

  /** The slot that holds a line, or the empty one where it belongs. */
  private int slotOf(long line) {
    int slot = (int) ((line * 0x9e3779b97f4a7c15L) >>> 40) & (table.length - 1);
    while (table[slot] != ABSENT && lines[table[slot]] != line) {
      slot = (slot + 1) & (table.length - 1);
    }
    return slot;
  }

  private void grow() {
    int capacity = Math.max(16, 2 * size);
    lines = Arrays.copyOf(lines, capacity);
    atomicSectors = Arrays.copyOf(atomicSectors, capacity);
    words = Arrays.copyOf(words, capacity * LINE_WORDS);
    table = new int[4 * capacity];
    Arrays.fill(table, ABSENT);
    for (int copy = 0; copy < size; copy++) {
      table[slotOf(lines[copy])] = copy;
    }
  }

  private int[] discarded() {
    if (discarded.length == 0) {
      discarded = new int[Lanes.COUNT * MemoryView.MAX_BYTES / Integer.BYTES];
    }
    return discarded;
  }

  private static long lineOf(long address) {
    return address & -LINE_BYTES;
  }

  private static int indexOf(int copy, long address) {
    return copy * LINE_WORDS + ((int) address & (LINE_BYTES - 1)) / Integer.BYTES;
  }

  private static int sectorBit(long address) {
    return 1 << (((int) address & (LINE_BYTES - 1)) / SECTOR_BYTES);
  }
}
