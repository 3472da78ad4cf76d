package org.simt.execute.warp;

/**
 * How a grid's blocks make up its clusters. Blocks in the grid, clusters in the grid and ranks in a
 * cluster are all numbered with x running fastest.
 *
 * @param grid in blocks
 * @param cluster in blocks; it divides the grid
 * @param explicit whether the launch or the kernel asked for clusters, even for those of one block
 */
public record ClusterLayout(Extent grid, Extent cluster, boolean explicit) {
  /** A grid in which each block is a cluster of its own. */
  public static ClusterLayout none(Extent grid) {
    return new ClusterLayout(grid, new Extent(1, 1, 1), false);
  }

  /** The blocks of one cluster, or the largest int if a kernel requires yet more. */
  public int size() {
    return (int) ((double) cluster.x() * cluster.y() * cluster.z());
  }

  /** The grid, counted in clusters. */
  public Extent inClusters() {
    return new Extent(grid.x() / cluster.x(), grid.y() / cluster.y(), grid.z() / cluster.z());
  }

  /** The number of a block's cluster. */
  public long clusterOf(long block) {
    long number = 0;
    for (int axis = 2; axis >= 0; axis--) {
      int width = cluster.along(axis);
      number = number * (grid.along(axis) / width) + grid.coordinate(block, axis) / width;
    }
    return number;
  }

  /** A block's rank in its cluster. */
  public int rankOf(long block) {
    int rank = 0;
    for (int axis = 2; axis >= 0; axis--) {
      rank = rank * cluster.along(axis) + grid.coordinate(block, axis) % cluster.along(axis);
    }
    return rank;
  }

  /** The number in the grid of the block that has this rank in the cluster with this number. */
  public long blockOf(long number, int rank) {
    long block = 0;
    long stride = 1;
    for (int axis = 0; axis < 3; axis++) {
      int width = cluster.along(axis);
      int clusters = grid.along(axis) / width;
      block += stride * (number % clusters * width + cluster.coordinate(rank, axis));
      number /= clusters;
      stride *= grid.along(axis);
    }
    return block;
  }

  /** The block that starts after so many others: cluster by cluster, and in each by rank. */
  public long blockAfter(long started) {
    int size = size();
    return size == 1 ? started : blockOf(started / size, (int) (started % size));
  }
}
