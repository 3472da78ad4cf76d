package org.simt.execute.isa.control;

import org.simt.execute.warp.Paths;
import org.simt.execute.warp.Warp;
import org.simt.profile.counter.Counter;

/** {@code bra}: the lanes whose guard is true jump. If they part, the others run first. */
public final class Branch extends ControlOperation {
  private final int target;
  private final int join;
  private final boolean written;
  private final boolean spins;

  /**
   * A branch to a pc.
   *
   * @param join where its sides meet again, or {@link Paths#NO_JOIN}
   * @param written whether it counts as a conditional branch of the source
   * @param spins whether taking it repeats a loop that may be waiting for another thread
   */
  public Branch(int target, int join, boolean written, boolean spins) {
    this.target = target;
    this.join = join;
    this.written = written;
    this.spins = spins;
  }

  @Override
  public void execute(Warp warp, int taken) {
    Paths paths = warp.paths();
    int active = paths.lanes();
    if (written) {
      warp.countWrittenBranch(active, taken);
    }
    if (taken == active) {
      paths.jump(target);
      if (spins) {
        paths.yieldTurn();
      }
    } else if (taken != 0) {
      warp.count(Counter.MACHINE_BRANCHES_DIVERGENT, 1);
      paths.expectJoin(join);
      paths.split(taken, target);
    }
  }

  public boolean spins() {
    return spins;
  }

  public int target() {
    return target;
  }

  @Override
  public int[] targets() {
    return new int[] {target};
  }

  @Override
  public int joinPc() {
    return join;
  }
}
