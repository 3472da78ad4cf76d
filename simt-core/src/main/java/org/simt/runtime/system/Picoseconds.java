package org.simt.runtime.system;

/** The unit of the timeline. A {@code long} holds a hundred days of them. */
public final class Picoseconds {
  static final long NEVER = Long.MAX_VALUE;

  private Picoseconds() {}

  public static double toSeconds(long picoseconds) {
    return (double) picoseconds / 1e12;
  }

  static long ofMicroseconds(double microseconds) {
    return Math.round(microseconds * 1e6);
  }

  static double perByte(double gigabytesPerSecond) {
    return 1000 / gigabytesPerSecond;
  }
}
