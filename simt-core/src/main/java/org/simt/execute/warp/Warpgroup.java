package org.simt.execute.warp;

/** Four consecutive warps of a block, the first with a number that is a multiple of four. */
public final class Warpgroup {
  public static final int WARPS = 4;

  private Warpgroup() {}

  /** A warp's place in its warpgroup. */
  public static int rank(Warp warp) {
    return warp.index() % WARPS;
  }

  /** The number in its block of the warpgroup's first warp. */
  public static int firstWarp(Warp warp) {
    return warp.index() - rank(warp);
  }
}
