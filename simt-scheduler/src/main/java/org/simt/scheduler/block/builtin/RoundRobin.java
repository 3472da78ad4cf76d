package org.simt.scheduler.block.builtin;

import org.simt.scheduler.block.BlockPlacement;
import org.simt.scheduler.block.BlockPlacementProvider;
import org.simt.scheduler.block.SmView;
import org.simt.scheduler.policy.PolicyContext;

/** Deals blocks out in turn, however full each SM is. Each grid starts at SM 0. */
public final class RoundRobin implements BlockPlacement {
  private int last;

  @Override
  public int place(SmView sms) {
    int next = sms.block() == 0 ? NONE : sms.nextWithRoom(last + 1);
    int sm = next == NONE ? sms.nextWithRoom(0) : next;
    // A cluster that wraps round in its GPC does not take the next cluster back there.
    last = sms.clusterRank() == 0 ? sm : Math.max(last, sm);
    return sm;
  }

  /** Provides {@code round-robin}. */
  public static final class Provider implements BlockPlacementProvider {
    @Override
    public String name() {
      return "round-robin";
    }

    @Override
    public String description() {
      return "the next SM with room, in a circle";
    }

    @Override
    public BlockPlacement create(PolicyContext context) {
      return new RoundRobin();
    }
  }
}
