package org.simt.check;

import java.util.Arrays;
import org.simt.execute.warp.MemoryAccess;

/**
 * The stamps of the latest accesses to a kibibyte of memory. Its cells are as large as the
 * narrowest access so far, and each of its tables is made when it is first needed.
 */
final class ShadowPage {
  static final int SHIFT = 10;
  static final int BYTES = 1 << SHIFT;

  private static final long[] ABSENT = {};

  /** For each cell, the last plain or volatile write. */
  private long[] writes = ABSENT;

  /** For each cell, two reads since that write; and two strong writes. */
  private long[] reads = ABSENT;

  private long[] updates = ABSENT;

  /** What those plain or volatile writes stored. */
  private int[] values = {};

  private int cellShift = SHIFT;

  /** Splits the cells, if need be, so that an access of this size covers whole ones. */
  void fit(int bytes) {
    int shift = Integer.numberOfTrailingZeros(bytes);
    if (shift < cellShift) {
      int parts = 1 << (cellShift - shift);
      writes = split(writes, 1, parts);
      reads = split(reads, 2, parts);
      updates = split(updates, 2, parts);
      cellShift = shift;
    }
  }

  int cellOf(long address) {
    return ((int) address & (BYTES - 1)) >> cellShift;
  }

  /** Where a cell starts, given any address on the page. */
  long addressOf(int cell, long onPage) {
    return (onPage & -BYTES) + ((long) cell << cellShift);
  }

  int cellsIn(int bytes) {
    return bytes >> cellShift;
  }

  /** Empty until there has been a write. */
  long[] writes() {
    return writes;
  }

  long[] reads() {
    return reads;
  }

  long[] updates() {
    return updates;
  }

  /** The table in which accesses of this manner are kept. */
  long[] tableFor(Manner manner) {
    int cells = BYTES >> cellShift;
    if (!manner.writes()) {
      if (reads.length == 0) {
        reads = new long[2 * cells];
      }
      return reads;
    }
    if (manner.isPlain() || manner.isVolatile()) {
      if (writes.length == 0) {
        writes = new long[cells];
        values = new int[BYTES / Integer.BYTES];
      }
      return writes;
    }
    if (updates.length == 0) {
      updates = new long[2 * cells];
    }
    return updates;
  }

  /** Keeps the value that a lane stores, and returns whether it differs from the last one. */
  boolean keepValue(MemoryAccess access, int lane, int[] packed) {
    int offset = (int) access.address(lane) & (BYTES - 1);
    int shift = offset % Integer.BYTES * Byte.SIZE;
    int mask =
        access.bytes >= Integer.BYTES ? -1 : ((1 << (access.bytes * Byte.SIZE)) - 1) << shift;
    int words = access.words();
    int changes = 0;
    for (int word = 0; word < words; word++) {
      int at = offset / Integer.BYTES + word;
      int change = (values[at] ^ (packed[lane * words + word] << shift)) & mask;
      values[at] ^= change;
      changes |= change;
    }
    return changes != 0;
  }

  /** Keeps the words that a copy stores, and returns whether any differs from the last one. */
  boolean keepValues(long address, int bytes, int[] source, int from) {
    int at = ((int) address & (BYTES - 1)) / Integer.BYTES;
    int words = bytes / Integer.BYTES;
    boolean same = Arrays.equals(values, at, at + words, source, from, from + words);
    System.arraycopy(source, from, values, at, words);
    return !same;
  }

  /** The host memory that its tables take. */
  int footprintBytes() {
    return (writes.length + reads.length + updates.length) * Long.BYTES
        + values.length * Integer.BYTES;
  }

  private static long[] split(long[] table, int slots, int parts) {
    long[] finer = table.length == 0 ? table : new long[table.length * parts];
    for (int i = 0; i < finer.length; i++) {
      finer[i] = table[i / slots / parts * slots + i % slots];
    }
    return finer;
  }
}
