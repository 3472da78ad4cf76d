package org.simt.scheduler.occupancy;

/** How many clusters of one shape a whole GPU holds at once. */
public final class ClusterOccupancy {
  private final int blocksPerCluster;
  private final int blocksPerSm;
  private final int activeClusters;
  private final double fraction;

  ClusterOccupancy(Occupancy blocks, int warpSlotsPerSm, Gpcs gpcs, int blocksPerCluster) {
    this.blocksPerCluster = blocksPerCluster;
    blocksPerSm = Math.min(blocks.blocksPerSm(), gpcs.blocksPerSm());
    int clusters = 0;
    for (int gpc = 0; gpc < gpcs.count(); gpc++) {
      if (gpcs.size(gpc) >= blocksPerCluster) {
        clusters += gpcs.size(gpc) * blocksPerSm / blocksPerCluster;
      }
    }
    activeClusters = clusters;
    fraction = (double) activeBlocks() * blocks.warpsPerBlock() / warpSlotsPerSm / gpcs.smCount();
  }

  /** Returns the blocks of one cluster. */
  public int blocksPerCluster() {
    return blocksPerCluster;
  }

  /** Returns the most of their blocks on one SM, which may be fewer than without clusters. */
  public int blocksPerSm() {
    return blocksPerSm;
  }

  /** Returns the most resident clusters, as {@code cudaOccupancyMaxActiveClusters} does. */
  public int activeClusters() {
    return activeClusters;
  }

  /** Returns the blocks of those clusters. */
  public int activeBlocks() {
    return activeClusters * blocksPerCluster;
  }

  /** Returns their warps over the slots for warps of all SMs, from 0 to 1. */
  public double fraction() {
    return fraction;
  }

  @Override
  public String toString() {
    return "the GPU holds %s %s of %s"
        .formatted(activeClusters, activeClusters == 1 ? "cluster" : "clusters", blocksPerCluster);
  }
}
