package org.simt.execute.access;

import org.simt.execute.warp.Lanes;
import org.simt.execute.warp.MemoryAccess;
import org.simt.execute.warp.Warp;

/**
 * The threads' private memory. As on hardware, a warp's lanes are interleaved word by word, so that
 * lanes which use the same address touch one row.
 */
public final class LocalMemory {
  /** The most that a thread can have, stack frames included, on every GPU since Fermi. */
  public static final int MAX_BYTES = 512 << 10;

  private LocalMemory() {}

  static void read(Warp warp, MemoryAccess access, int word, int[] row) {
    int[] memory = reaching(warp, access);
    if (isWholeRow(access)) {
      System.arraycopy(memory, indexOf(access.base, 0) + word * Lanes.COUNT, row, 0, Lanes.COUNT);
      return;
    }
    for (int rest = access.lanes; rest != 0; rest &= rest - 1) {
      int lane = Lanes.first(rest);
      long address = access.address(lane);
      int whole = memory[indexOf(address, lane) + word * Lanes.COUNT];
      row[lane] = LaneWords.extract(whole, address, access.bytes);
    }
  }

  static void write(Warp warp, MemoryAccess access, int[] data) {
    int[] memory = reaching(warp, access);
    int words = access.words();
    if (isWholeRow(access) && words == 1) {
      System.arraycopy(data, 0, memory, indexOf(access.base, 0), Lanes.COUNT);
      return;
    }
    for (int rest = access.lanes; rest != 0; rest &= rest - 1) {
      int lane = Lanes.first(rest);
      long address = access.address(lane);
      for (int word = 0; word < words; word++) {
        int index = indexOf(address, lane) + word * Lanes.COUNT;
        memory[index] =
            LaneWords.insert(memory[index], address, access.bytes, data[lane * words + word]);
      }
    }
  }

  private static boolean isWholeRow(MemoryAccess access) {
    return access.lanes == Lanes.ALL
        && access.pattern == MemoryAccess.Pattern.UNIFORM
        && access.bytes >= Integer.BYTES;
  }

  private static int[] reaching(Warp warp, MemoryAccess access) {
    return warp.localMemory(indexOf(access.highest(), 0) + access.words() * Lanes.COUNT);
  }

  static int indexOf(long address, int lane) {
    return ((int) address >>> 2) * Lanes.COUNT + lane;
  }
}
