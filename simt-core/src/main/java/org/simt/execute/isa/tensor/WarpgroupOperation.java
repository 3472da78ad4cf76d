package org.simt.execute.isa.tensor;

import org.simt.diagnostic.Finding;
import org.simt.execute.isa.Decoder;
import org.simt.execute.isa.Operation;
import org.simt.execute.warp.Continuation;
import org.simt.execute.warp.Lanes;
import org.simt.execute.warp.Registers;
import org.simt.execute.warp.Warp;
import org.simt.execute.warp.Warpgroup;

/**
 * An instruction that all the threads of a {@link Warpgroup} execute. It waits for the rest of its
 * warp.
 */
abstract class WarpgroupOperation extends Operation implements Continuation {
  private static final String RULE = "; all 128 threads of a warpgroup must execute it";

  WarpgroupOperation(Decoder decoder) {
    decoder.require("sync");
    decoder.take("aligned");
  }

  /** Whether it needs its whole warp at once, as all do that count for the warpgroup. */
  boolean gathersLanes() {
    return true;
  }

  /** Does the work of some lanes of a warp that has all come. The rest have their own turn. */
  abstract void perform(Warp warp, Registers registers, int lanes);

  @Override
  public final void execute(Warp warp, int lanes) {
    if (lanes == 0) {
      return;
    }
    long threads =
        warp.grid().blockSize().count()
            - (long) (warp.index() - Warpgroup.rank(warp)) * Lanes.COUNT;
    if (threads < Warpgroup.WARPS * Lanes.COUNT) {
      fault(warp, lanes, "in a warpgroup that has only " + threads + " threads");
    } else if (lanes == Lanes.ALL || !gathersLanes()) {
      perform(warp, warp.registers(), lanes);
    } else if (lanes != warp.activeLanes()) {
      without(warp, lanes, warp.activeLanes() & ~lanes);
    } else {
      for (int rest = lanes; rest != 0; rest &= rest - 1) {
        warp.exchange()[Lanes.first(rest)] = ticket(warp.executing());
      }
      warp.rendezvous(lanes, Lanes.ALL, this);
    }
  }

  /** What lanes leave to show where they wait. Other collectives leave values. */
  private static long ticket(int pc) {
    return Long.MIN_VALUE | pc;
  }

  @Override
  public final void complete(Warp warp, Registers registers, int lanes) {
    long[] tickets = warp.exchange();
    long own = tickets[Lanes.first(lanes)];
    int absent = ~warp.paths().liveLanes();
    for (int lane = 0; lane < Lanes.COUNT; lane++) {
      absent |= tickets[lane] == own ? 0 : 1 << lane;
    }
    int executing = warp.executing();
    warp.setExecuting((int) own);
    if (absent == 0) {
      perform(warp, registers, lanes);
    } else {
      without(warp, lanes, absent);
    }
    warp.setExecuting(executing);
  }

  private static void without(Warp warp, int lanes, int absent) {
    fault(warp, lanes, "without " + Lanes.describe(absent) + " of its warp");
  }

  private static void fault(Warp warp, int lanes, String how) {
    warp.fault(Finding.Kind.WARP_SYNC_MASK, Lanes.first(lanes), "executes a wgmma " + how + RULE);
  }

  /** Whether these are the lanes that speak for a warp that has come in several paths. */
  static boolean leads(int lanes) {
    return (lanes & 1) != 0;
  }

  @Override
  public final boolean concernsProducts() {
    return true;
  }

  @Override
  public final Kind kind() {
    return Kind.CONTROL;
  }
}
