package org.simt.source.java.library;

import static org.simt.source.java.library.Selection.select;

/** The methods of {@code Integer}, {@code Long}, {@code Short} and {@code Byte}. */
public final class Bits {
  private Bits() {}

  public static int compare(int a, int b) {
    return select(a < b, -1, a > b ? 1 : 0);
  }

  public static int compareUnsigned(int a, int b) {
    return compare(a ^ Integer.MIN_VALUE, b ^ Integer.MIN_VALUE);
  }

  public static int signum(int a) {
    return compare(a, 0);
  }

  public static int numberOfTrailingZeros(int a) {
    return Integer.numberOfLeadingZeros(Integer.reverse(a));
  }

  public static int highestOneBit(int a) {
    return a & (Integer.MIN_VALUE >>> Integer.numberOfLeadingZeros(a));
  }

  public static int lowestOneBit(int a) {
    return a & -a;
  }

  public static int compare(long a, long b) {
    return select(a < b, -1, a > b ? 1 : 0);
  }

  public static int compareUnsigned(long a, long b) {
    return compare(a ^ Long.MIN_VALUE, b ^ Long.MIN_VALUE);
  }

  public static int signum(long a) {
    return compare(a, 0);
  }

  public static int numberOfTrailingZeros(long a) {
    return Long.numberOfLeadingZeros(Long.reverse(a));
  }

  public static long highestOneBit(long a) {
    return a & (Long.MIN_VALUE >>> Long.numberOfLeadingZeros(a));
  }

  public static long lowestOneBit(long a) {
    return a & -a;
  }

  public static long rotateLeft(long a, int distance) {
    return (a << distance) | (a >>> -distance);
  }

  public static long rotateRight(long a, int distance) {
    return rotateLeft(a, -distance);
  }

  public static long reverseBytes(long a) {
    long high = Integer.reverseBytes((int) a);
    return (high << 32) | Integer.toUnsignedLong(Integer.reverseBytes((int) (a >>> 32)));
  }

  public static short reverseBytes(short a) {
    return (short) (Integer.reverseBytes(a) >> 16);
  }

  public static int toUnsignedInt(byte a) {
    return a & 0xff;
  }

  public static long toUnsignedLong(byte a) {
    return toUnsignedInt(a);
  }

  public static int toUnsignedInt(short a) {
    return a & 0xffff;
  }

  public static long toUnsignedLong(short a) {
    return toUnsignedInt(a);
  }
}
