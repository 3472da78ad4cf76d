package org.simt.scheduler.block;

import org.simt.scheduler.policy.Policy;

/**
 * Chooses the SM for each thread block. A GPU has one instance. To hear of blocks that end,
 * implement {@link BlockListener} as well.
 */
@FunctionalInterface
public interface BlockPlacement extends Policy {
  /** No SM. */
  int NONE = -1;

  /**
   * Chooses the SM for the next block of a grid. It is called only when some SM has room, and for
   * the grids in the order in which they became ready.
   *
   * <p>It is called for each block of a cluster in turn, and they start together. If one of them is
   * held back, the cluster is offered again from its first block, without that GPC.
   *
   * @param sms the SMs as this block finds them, valid during this call
   * @return an SM with room; or {@link #NONE}, to hold this grid back and go on to the next. It is
   *     asked again whenever a block has started or left, and at least every 256 cycles. To hold
   *     back every block of an empty GPU for ten million cycles is an error
   */
  int place(SmView sms);

  /**
   * Returns whether later grids may start blocks while no SM has room for this one's. On hardware
   * they may not, lest small blocks starve large ones. By default they may once {@link #place} has
   * held the grid back, since the room that it would wait for may not be meant for it.
   */
  default boolean mayBeOvertaken(GridView grid) {
    return grid.wasHeldBack();
  }

  /**
   * Returns whether the SMs must keep the counts of {@link SmView#activity}, which slows the
   * simulation. It is asked when an idle GPU starts a launch.
   */
  default boolean needsActivity() {
    return false;
  }
}
