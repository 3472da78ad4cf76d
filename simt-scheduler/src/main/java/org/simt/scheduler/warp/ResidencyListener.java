package org.simt.scheduler.warp;

/** Implemented by a {@link WarpScheduler} that keeps state for each warp: slots are reused. */
public interface ResidencyListener {
  /** A new warp has taken slot {@code warp}, and the view already shows it. */
  default void started(int warp, WarpView warps) {}

  /** The warp in slot {@code warp} has run its last instruction, or its launch has been stopped. */
  default void exited(int warp, WarpView warps) {}
}
