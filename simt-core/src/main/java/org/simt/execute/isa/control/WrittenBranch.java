package org.simt.execute.isa.control;

import org.simt.execute.isa.Operation;
import org.simt.execute.warp.Warp;

/**
 * Counts a branch of the source that the compiler removed. Its guard is the lanes that reach it.
 */
public final class WrittenBranch extends Operation {
  private final int condition;

  /** A marker for a branch that is taken where this predicate operand is true. */
  public WrittenBranch(int condition) {
    this.condition = condition;
  }

  @Override
  public void execute(Warp warp, int lanes) {
    warp.countWrittenBranch(lanes, lanes & warp.registers().predicate(condition));
  }
}
