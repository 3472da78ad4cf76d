package org.simt.timing.lsu;

/** Hears how the loads of each warp slot fare in L1. A line is an address divided by 128. */
public interface L1Listener {
  /** A load found all that it wanted of a line, or found it already on its way. */
  void hit(int warpSlot, long line);

  /** A load had to fetch some of a line. */
  void missed(int warpSlot, long line);

  /** A line that was brought in for a warp slot has been evicted. */
  void evicted(int warpSlot, long line);
}
