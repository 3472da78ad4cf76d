package org.simt.execute.isa.bulk;

import org.jspecify.annotations.Nullable;
import org.simt.execute.isa.memory.AccessSite;
import org.simt.execute.warp.BulkCopy;
import org.simt.execute.warp.MemoryAccess;
import org.simt.execute.warp.MemoryView;
import org.simt.execute.warp.Space;
import org.simt.execute.warp.Warp;

/** Moves the values of a copy's pieces. Their shared memory is known to be within bounds. */
final class Pieces {
  private static final int NAN_FILL = 0x7ff77ff7;
  private static final int TF32_NAN = 0x7fffe000;
  private static final int TF32_DROPPED_BITS = 13;

  private static final AccessSite READ = AccessSite.weak(MemoryAccess.Kind.LOAD, Space.GLOBAL, 1);
  private static final AccessSite WRITE = AccessSite.weak(MemoryAccess.Kind.STORE, Space.GLOBAL, 1);
  private static final AccessSite UPDATE =
      AccessSite.weak(MemoryAccess.Kind.REDUCTION, Space.GLOBAL, 1);

  private Pieces() {}

  static void load(Warp warp, BulkCopy copy) {
    MemoryView view = warp.memory();
    MemoryAccess access = READ.start(warp, Space.GLOBAL, 1 << copy.lane);
    int[] words = view.packed();
    boolean mapped = copy.mapAddress != BulkCopy.NO_MAP;
    boolean rounds = mapped && copy.map.element().isTf32();
    int fill = mapped && copy.map.fillsWithNan() ? NAN_FILL : 0;
    for (int piece = 0; piece < copy.pieces(); piece++) {
      int count = (copy.bytes(piece) + 3) / Integer.BYTES;
      boolean inside = admit(warp, access, copy, piece);
      if (inside) {
        view.readLine(copy.address(piece), words, count);
        for (int i = 0; rounds && i < count; i++) {
          words[i] = toTf32(words[i]);
        }
      }
      for (int rest = copy.ranks; rest != 0; rest &= rest - 1) {
        int[] shared = warp.block().sharedOf(Integer.numberOfTrailingZeros(rest));
        if (inside) {
          // What the last word brings from beyond the row is filled by the next piece.
          for (int i = 0; i < count; i++) {
            shared[copy.sharedOffset(piece, i * Integer.BYTES) >>> 2] = words[i];
          }
        } else {
          fill(shared, copy, piece, fill);
        }
      }
    }
  }

  /** Stores, or with a reduction updates. A piece is one access, whose lanes are its values. */
  static void store(Warp warp, BulkCopy copy, @Nullable Reduction reduction) {
    MemoryView view = warp.memory();
    MemoryAccess access = (reduction == null ? WRITE : UPDATE).start(warp, Space.GLOBAL, 1);
    int[] words = view.packed();
    int[] shared = warp.block().shared();
    for (int piece = 0; piece < copy.pieces(); piece++) {
      if (!admit(warp, access, copy, piece)) {
        continue;
      }
      for (int i = 0; i < copy.bytes(piece) / Integer.BYTES; i++) {
        words[i] = shared[copy.sharedOffset(piece, i * Integer.BYTES) >>> 2];
      }
      access.bytes = reduction == null ? Integer.BYTES : reduction.bytes();
      access.setRun(copy.address(piece), copy.bytes(piece) / access.bytes);
      if (reduction == null) {
        view.write(warp, access, words);
      } else {
        view.update(warp, access, reduction.function(), words, null);
      }
    }
  }

  static void send(Warp warp, BulkCopy copy, @Nullable Reduction reduction) {
    int[] source = warp.block().shared();
    int[] target = warp.block().sharedOf(Integer.numberOfTrailingZeros(copy.ranks));
    for (int piece = 0; piece < copy.pieces(); piece++) {
      int from = (int) copy.address(piece) / Integer.BYTES;
      int to = copy.sharedOffset(piece, 0) / Integer.BYTES;
      int count = copy.bytes(piece) / Integer.BYTES;
      if (reduction == null) {
        System.arraycopy(source, from, target, to, count);
        continue;
      }
      for (int i = 0, words = reduction.bytes() / Integer.BYTES; i < count; i += words) {
        reduction.function().apply(target, to + i, source, from + i, words);
      }
    }
  }

  /** A prefetch never faults: what is in no allocation is left out. */
  static void prefetch(Warp warp, BulkCopy copy) {
    for (int piece = 0; piece < copy.pieces(); piece++) {
      if (!warp.memory().isAllocated(copy.address(piece))) {
        copy.setAddress(piece, BulkCopy.OUTSIDE);
      }
    }
  }

  /** Where the checker goes on past a fault, the rest of the copy is skipped: it is one access. */
  private static boolean admit(Warp warp, MemoryAccess access, BulkCopy copy, int piece) {
    if (copy.address(piece) == BulkCopy.OUTSIDE) {
      return false;
    }
    access.bytes = copy.bytes(piece);
    copy.setAddress(piece, warp.memory().admitPiece(warp, access, copy.lane, copy.address(piece)));
    boolean admitted = copy.address(piece) != BulkCopy.OUTSIDE;
    for (int later = piece + 1; !admitted && later < copy.pieces(); later++) {
      copy.setAddress(later, BulkCopy.OUTSIDE);
    }
    return admitted;
  }

  private static void fill(int[] shared, BulkCopy copy, int piece, int pattern) {
    int keptBytes = copy.sharedOffset(piece, 0) % Integer.BYTES;
    int kept = (1 << (keptBytes * Byte.SIZE)) - 1;
    for (int index = -keptBytes; index < copy.bytes(piece); index += Integer.BYTES) {
      int word = copy.sharedOffset(piece, index) >>> 2;
      shared[word] = (shared[word] & kept) | (pattern & ~kept);
      kept = 0;
    }
  }

  /** To nearest even, unlike {@code cvt.rna.tf32}. */
  private static int toTf32(int bits) {
    if (Float.isNaN(Float.intBitsToFloat(bits))) {
      return TF32_NAN;
    }
    int belowHalf = (1 << (TF32_DROPPED_BITS - 1)) - 1;
    return (bits + belowHalf + ((bits >>> TF32_DROPPED_BITS) & 1)) & (-1 << TF32_DROPPED_BITS);
  }
}
