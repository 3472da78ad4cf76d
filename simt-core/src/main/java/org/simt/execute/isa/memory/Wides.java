package org.simt.execute.isa.memory;

/** 64-bit values in arrays of little-endian words. */
final class Wides {
  private Wides() {}

  static long get(int[] words, int at) {
    return ((long) words[at + 1] << Integer.SIZE) | Integer.toUnsignedLong(words[at]);
  }

  static void set(int[] words, int at, long value) {
    words[at] = (int) value;
    words[at + 1] = (int) (value >>> Integer.SIZE);
  }
}
