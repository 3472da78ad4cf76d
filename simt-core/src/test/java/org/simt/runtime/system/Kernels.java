package org.simt.runtime.system;

import org.simt.Simt;

/** The kernels of this package's tests. */
final class Kernels {
  private Kernels() {}

  static void nothing() {}

  /** Order matters: no two of these commute. */
  static void mix(int[] from, int[] to, int salt) {
    int i = Simt.globalIdX();
    if (i < to.length) {
      to[i] = 31 * to[i] + from[i] + salt;
    }
  }

  static void compute(int rounds, float[] out) {
    float value = Simt.threadIdX();
    for (int round = 0; round < rounds; round++) {
      value = Math.fma(value, 0.5f, 1);
    }
    out[Simt.globalIdX()] = value;
  }

  /** Adds one to every {@code stride}th element. */
  static void bump(int[] data, int stride) {
    data[stride * Simt.globalIdX()]++;
  }

  static void awaitFlag(int[] flag) {
    while (Simt.loadVolatile(flag, 0) == 0) {}
  }

  static void raiseFlag(int[] flag) {
    Simt.storeVolatile(flag, 0, 1);
  }
}
