package org.simt.execute.warp;

/** The rows of {@code %tid}, worked out once for all the blocks of a launch. */
public final class ThreadIds {
  private final int[][][] rows;

  public ThreadIds(Grid grid) {
    rows = new int[grid.warpsPerBlock()][3][Lanes.COUNT];
    for (int thread = 0; thread < rows.length * Lanes.COUNT; thread++) {
      for (int axis = 0; axis < 3; axis++) {
        rows[thread / Lanes.COUNT][axis][thread % Lanes.COUNT] =
            grid.blockSize().coordinate(thread, axis);
      }
    }
  }

  int[][] ofWarp(int warp) {
    return rows[warp];
  }
}
