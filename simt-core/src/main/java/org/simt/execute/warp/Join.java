package org.simt.execute.warp;

import org.jspecify.annotations.Nullable;

/** A place where lanes that parted wait for each other: a branch's post-dominator, or a return. */
final class Join {
  int pc;
  int depth;

  /** Whether lanes come here by returning from a call, rather than by reaching the pc. */
  boolean afterCall;

  int expected;
  int arrived;

  /** Whether lanes have come since the paths that yielded were last given a turn. */
  boolean arrivedSinceLastRound;

  /** The join that the lanes make for next; in the free list, the next free join. */
  @Nullable Join outer;
}
