package org.simt.scheduler.dispatch;

/**
 * How fast blocks reach SMs.
 *
 * @param cyclesPerBlock the least time between the starts of two blocks anywhere on the chip
 * @param turnaroundCycles from a block's end until its resources can be used again; no window may
 *     be longer
 * @param clusterTurnaroundCycles how much longer that takes for a block of a cluster
 */
public record DispatchTiming(
    double cyclesPerBlock, int turnaroundCycles, int clusterTurnaroundCycles) {
  /**
   * What a cluster takes of the dispatcher's time, besides that of its blocks: as much as one block
   * more, or three if they are an odd number. See {@code reference/probes/clusters.txt}.
   */
  double cyclesPerCluster(int blocks) {
    return cyclesPerBlock * (blocks % 2 == 0 ? 1 : 3);
  }
}
