package org.simt.runtime.engine;

import java.util.concurrent.CancellationException;
import org.simt.execute.grid.RunningGrid;
import org.simt.profile.counter.Counter;

/** What both engines do many times a second: report progress, and see whether to go on. */
final class Checkpoint {
  private Checkpoint() {}

  /**
   * Returns whether the grid is within its budget.
   *
   * @throws CancellationException if the thread has been interrupted, which it remains
   */
  static boolean pass(RunningGrid grid, long finishedBlocks) {
    if (Thread.currentThread().isInterrupted()) {
      throw new CancellationException(
          "the launch of " + grid.request().program().name() + " was interrupted");
    }
    grid.request().progress().accept(finishedBlocks);
    return grid.total(Counter.WARP_INSTRUCTIONS) < grid.request().budget();
  }
}
