package org.simt.scheduler.block;

import java.util.List;
import org.simt.scheduler.occupancy.Gpcs;

/** What a block placement may see. The simulator implements this interface; users do not. */
public interface SmView {
  /** Returns the number of SMs, which are numbered from 0. */
  int smCount();

  /**
   * Returns the SM cycle in which the block would start. It runs on from one launch to the next.
   */
  long cycle();

  /** Returns the grid of the block to place. */
  GridView grid();

  /**
   * Returns the grids that have blocks to start or on an SM, in the order in which they are served.
   * A launch that still waits for earlier work of its stream is not among them.
   */
  List<GridView> grids();

  /**
   * Returns the linear index, in its grid, of the block to place. Blocks come in that order, or
   * cluster by cluster.
   */
  long block();

  /** Returns the block's rank in its cluster, which is 0 without clusters. */
  int clusterRank();

  /** Returns which SMs a cluster can span. */
  Gpcs gpcs();

  /** Returns the number of blocks in its grid. */
  long gridBlocks();

  /** Returns how many blocks of this grid an empty SM holds. */
  int blocksPerSm();

  /**
   * Returns how many more blocks of this grid fit on the SM now. An SM that this block's cluster
   * cannot use, or already uses, has no room.
   */
  int room(int sm);

  /** Returns how many blocks, of any grid, hold resources of the SM. */
  int residentBlocks(int sm);

  /**
   * Returns the first SM with room from {@code sm} upwards, or {@link BlockPlacement#NONE}. It
   * skips full SMs faster than a loop over {@link #room} does.
   */
  int nextWithRoom(int sm);

  /**
   * Returns what the SM has done since the GPU was last idle, up to the last window boundary, which
   * is at most a few hundred cycles ago.
   *
   * @throws IllegalStateException unless the placement {@linkplain BlockPlacement#needsActivity
   *     needs it}
   */
  SmActivity activity(int sm);
}
