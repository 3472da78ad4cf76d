package org.simt.memory.l2;

/**
 * Where the SMs sit. Consecutive SMs make up a GPC, so consecutive blocks share one, as they do on
 * hardware; the GPCs alternate between the sides of L2.
 */
public final class Floorplan {
  private final int[] gpcs;
  private final int sides;

  /** Spreads SMs evenly over GPCs. There are one or two sides. */
  public Floorplan(int smCount, int gpcCount, int sides) {
    this.sides = sides;
    gpcs = new int[smCount];
    for (int sm = 0; sm < smCount; sm++) {
      gpcs[sm] = sm * Math.min(gpcCount, smCount) / smCount;
    }
  }

  int gpc(int sm) {
    return gpcs[sm];
  }

  int side(int sm) {
    return gpcs[sm] & (sides - 1);
  }
}
