package org.simt.source.java.library;

import static org.simt.source.java.library.Selection.select;

/** The methods of {@code Math} that round a quotient. */
public final class IntegerMath {
  private IntegerMath() {}

  public static int floorDiv(int a, int b) {
    return a / b - select((a ^ b) < 0, a % b != 0 ? 1 : 0, 0);
  }

  public static int ceilDiv(int a, int b) {
    return a / b + select((a ^ b) < 0, 0, a % b != 0 ? 1 : 0);
  }

  public static int floorMod(int a, int b) {
    return a - floorDiv(a, b) * b;
  }

  public static int ceilMod(int a, int b) {
    return a - ceilDiv(a, b) * b;
  }

  public static long floorDiv(long a, long b) {
    return a / b - select((a ^ b) < 0, a % b != 0 ? 1 : 0, 0);
  }

  public static long ceilDiv(long a, long b) {
    return a / b + select((a ^ b) < 0, 0, a % b != 0 ? 1 : 0);
  }

  public static long floorMod(long a, long b) {
    return a - floorDiv(a, b) * b;
  }

  public static long ceilMod(long a, long b) {
    return a - ceilDiv(a, b) * b;
  }

  public static long floorDiv(long a, int b) {
    return floorDiv(a, (long) b);
  }

  public static int floorMod(long a, int b) {
    return (int) floorMod(a, (long) b);
  }

  public static long ceilDiv(long a, int b) {
    return ceilDiv(a, (long) b);
  }

  public static int ceilMod(long a, int b) {
    return (int) ceilMod(a, (long) b);
  }
}
