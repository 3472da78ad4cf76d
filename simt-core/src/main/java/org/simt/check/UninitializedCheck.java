package org.simt.check;

import org.simt.diagnostic.Finding;
import org.simt.execute.access.AccessFaults;
import org.simt.execute.warp.Lanes;
import org.simt.execute.warp.MemoryAccess;
import org.simt.execute.warp.MemoryAccess.Kind;
import org.simt.execute.warp.Space;
import org.simt.execute.warp.Warp;

/**
 * Finds loads and atomics none of whose bytes was ever written. A load that is partly written is
 * let through, since compilers copy structs with their padding.
 */
final class UninitializedCheck {
  private final WrittenMemory global;
  private final Addresses addresses;
  private final Findings findings;

  UninitializedCheck(WrittenMemory global, Addresses addresses, Findings findings) {
    this.global = global;
    this.addresses = addresses;
    this.findings = findings;
  }

  void accessed(CheckedBlock block, Warp warp, int pc, MemoryAccess access) {
    int unwritten =
        switch (access.space) {
          case GLOBAL -> visitGlobal(access);
          case SHARED -> visitShared(block.writtenSharedBytes, access);
          case LOCAL -> visitLocal(block.of(warp), access);
          case CONSTANT, PARAMETER -> 0;
        };
    if (access.kind == Kind.STORE || access.passesArguments) {
      return;
    }
    for (int rest = unwritten; rest != 0; rest &= rest - 1) {
      int lane = Lanes.first(rest);
      findings.add(Finding.Kind.UNINITIALIZED, pc, () -> describe(warp, pc, access, lane));
    }
  }

  // Each of these notes the bytes that an access writes, and returns the lanes that found none.

  private int visitGlobal(MemoryAccess access) {
    if (global.isComplete(access.lowest(), access.highest())) {
      return 0;
    }
    int unwritten = 0;
    for (int rest = access.lanes; rest != 0; rest &= rest - 1) {
      long address = access.address(Lanes.first(rest));
      if (access.kind != Kind.STORE && !global.isAnyWritten(address, access.bytes)) {
        unwritten |= Integer.lowestOneBit(rest);
      }
      if (access.kind != Kind.LOAD) {
        global.write(address, access.bytes);
      }
    }
    return unwritten;
  }

  private static int visitShared(long[] bitmap, MemoryAccess access) {
    if (isAllWritten(bitmap, access.lowest(), access.highest() + access.bytes - 1)) {
      return 0;
    }
    long ones = (1L << access.bytes) - 1;
    long written = access.kind == Kind.LOAD ? 0 : ones;
    int unwritten = 0;
    for (int rest = access.lanes; rest != 0; rest &= rest - 1) {
      int address = (int) access.address(Lanes.first(rest));
      int shift = address & (Long.SIZE - 1);
      if ((bitmap[address / Long.SIZE] & (ones << shift)) == 0) {
        unwritten |= Integer.lowestOneBit(rest);
      }
      bitmap[address / Long.SIZE] |= written << shift;
    }
    return unwritten;
  }

  /** A shortcut, by whole words of the bitmap, that gives up on a wide range. */
  private static boolean isAllWritten(long[] bitmap, long firstByte, long lastByte) {
    long first = firstByte / Long.SIZE;
    long last = lastByte / Long.SIZE;
    boolean written = first >= 0 && last < bitmap.length && last - first < Lanes.COUNT;
    for (long word = first; written && word <= last; word++) {
      written = bitmap[(int) word] == -1;
    }
    return written;
  }

  private static int visitLocal(CheckedWarp warp, MemoryAccess access) {
    int[] writers = warp.writtenLocalBytes((int) access.highest() + access.bytes);
    int unwritten = access.lanes;
    for (int rest = access.lanes; rest != 0; ) {
      int together =
          access.pattern == MemoryAccess.Pattern.UNIFORM ? rest : Integer.lowestOneBit(rest);
      int address = (int) access.address(Lanes.first(rest));
      for (int at = address; at < address + access.bytes; at++) {
        unwritten &= ~(writers[at] & together);
        writers[at] |= access.kind == Kind.LOAD ? 0 : together;
      }
      rest &= ~together;
    }
    return unwritten;
  }

  private String describe(Warp warp, int pc, MemoryAccess access, int lane) {
    return warp.describeThread(lane)
        + ' '
        + AccessFaults.action(access)
        + " at "
        + addresses.describe(warp, pc, access, lane)
        + ", which nothing has written; "
        + (access.space == Space.GLOBAL
            ? "clear or fill the buffer first"
            : "write it first, since " + AccessFaults.nameOf(access.space) + " starts as garbage");
  }
}
