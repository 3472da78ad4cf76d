package org.simt.scheduler.block;

import java.util.List;
import org.simt.scheduler.occupancy.Occupancy;

/**
 * What a block placement may see of a grid. A grid has one such object, which may be kept and shows
 * the present. The simulator implements this interface; users do not.
 */
public interface GridView {
  /** Returns a number that no other grid of the GPU has. A later grid has a higher one. */
  long id();

  /**
   * Returns a number below 128 that no other running grid has, and that a later grid may have
   * again. It is the {@code WarpView.grid} of its warps, and the {@code MemoryRequest.grid()} of
   * their requests.
   */
  int slot();

  /** Returns the name of its kernel. */
  String kernelName();

  /** Returns the label of its launch, which is the kernel's name unless one was given. */
  String label();

  /** Returns the name of its stream. A child grid has that of the launch that it descends from. */
  String stream();

  /** Returns its blocks in x, y and z. */
  List<Integer> gridSize();

  /** Returns a block's threads in x, y and z. */
  List<Integer> blockSize();

  /** Returns a cluster's blocks in x, y and z, which are all 1 without clusters. */
  List<Integer> clusterSize();

  /** Returns the warps, registers and shared memory that a block takes, and how many fit an SM. */
  Occupancy occupancy();

  /** Returns the cycle from which its blocks may start. */
  long readyCycle();

  /** Returns how many blocks it has. */
  long blocks();

  /** Returns how many of them have started. */
  long startedBlocks();

  /** Returns how many of them hold resources of the SM, as one does for a while after its end. */
  int residentBlocks(int sm);

  /** Returns whether the placement has ever answered {@link BlockPlacement#NONE} for it. */
  boolean wasHeldBack();
}
