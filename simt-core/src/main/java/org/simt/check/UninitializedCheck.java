package org.simt.check;

import org.simt.diagnostic.Finding;
import org.simt.execute.access.AccessFaults;
import org.simt.execute.warp.BulkCopy;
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
  private static final int CHUNK_BYTES = BulkCopy.CHUNK_BYTES;

  /** A chunk's bits in a map of bytes. */
  private static final long CHUNK = (1L << CHUNK_BYTES) - 1;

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
          case SHARED -> visitShared(block.ownerOf(access).writtenSharedBytes, access);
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

  /** A product reads one matrix, in the chunks of shared memory at some of these offsets. */
  void multiplied(CheckedBlock block, Warp warp, int pc, int[] chunks, int from, int to) {
    boolean written = from == to;
    for (int chunk = from; chunk < to && !written; chunk++) {
      written =
          (block.writtenSharedBytes[chunks[chunk] / Long.SIZE] & CHUNK << chunks[chunk] % Long.SIZE)
              != 0;
    }
    if (!written) {
      reportWhole(warp, 0, pc, "multiplies a matrix", Space.SHARED, chunks[from]);
    }
  }

  /** A bulk copy reads global memory. One from shared memory may carry anything. */
  void loaded(Warp warp, int pc, BulkCopy copy) {
    long first = BulkCopy.OUTSIDE;
    for (int piece = 0; piece < copy.pieces(); piece++) {
      long address = copy.address(piece);
      for (int at = 0; address != BulkCopy.OUTSIDE && at < copy.bytes(piece); at += CHUNK_BYTES) {
        if (global.isAnyWritten(address + at, Math.min(CHUNK_BYTES, copy.bytes(piece) - at))) {
          return;
        }
        first = first == BulkCopy.OUTSIDE ? address : first;
      }
    }
    if (first != BulkCopy.OUTSIDE) {
      reportWhole(
          warp, copy.lane, pc, "copies " + copy.countedBytes + " bytes", Space.GLOBAL, first);
    }
  }

  /** A bulk copy writes whole chunks of a block's shared memory. */
  static void copiedTo(CheckedBlock owner, int offset, int bytes) {
    for (int at = offset; at < offset + bytes; at += CHUNK_BYTES) {
      owner.writtenSharedBytes[at / Long.SIZE] |= CHUNK << at % Long.SIZE;
    }
  }

  /** The same for global memory. */
  void copiedTo(long address, int bytes) {
    if (!global.isComplete(address, address + bytes - 1)) {
      for (long at = address; at < address + bytes; at += CHUNK_BYTES) {
        global.write(at, CHUNK_BYTES);
      }
    }
  }

  private void reportWhole(Warp warp, int lane, int pc, String action, Space space, long address) {
    findings.add(
        Finding.Kind.UNINITIALIZED,
        pc,
        () ->
            explain(
                warp,
                lane,
                action,
                addresses.describe(warp, space, warp.block().rank(), address),
                space));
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
    return explain(
        warp,
        lane,
        AccessFaults.action(access),
        addresses.describe(warp, pc, access, lane),
        access.space);
  }

  private static String explain(Warp warp, int lane, String action, String where, Space space) {
    return warp.describeThread(lane)
        + ' '
        + action
        + " at "
        + where
        + ", which nothing has written; "
        + (space == Space.GLOBAL
            ? "clear or fill the buffer first"
            : "write it first, since " + AccessFaults.nameOf(space) + " starts as garbage");
  }
}
