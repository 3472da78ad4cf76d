package org.simt.execute.isa.memory;

import org.simt.execute.isa.Decoder;
import org.simt.execute.warp.ExecutionListener;
import org.simt.execute.warp.Lanes;
import org.simt.execute.warp.MemoryAccess;
import org.simt.execute.warp.MemoryView;
import org.simt.execute.warp.Scope;
import org.simt.execute.warp.Signal;
import org.simt.execute.warp.Warp;

/**
 * {@code cp.async.mbarrier.arrive}: each thread arrives once its earlier copies have landed.
 * Without {@code .noinc} that is no arrival of the barrier's count, and only holds the phase open
 * until then. Like {@code ptxas}, simt makes such a hold a transaction.
 */
public final class CopyArrival extends MbarrierOperation implements Signal {
  private static final Ordering RELEASE = Ordering.of("release", Scope.BLOCK);

  private final boolean counted;

  public CopyArrival(Decoder decoder) {
    super(decoder, 0, MemoryAccess.Kind.REDUCTION, RELEASE);
    decoder.require("async");
    decoder.require("arrive");
    decoder.expectOperands(1);
    counted = decoder.take("noinc");
  }

  @Override
  void perform(Warp warp, MemoryView view, MemoryAccess access) {
    int lanes = access.lanes;
    ExecutionListener listener = warp.processor().listener();
    if (listener != null) {
      listener.copiesHandedOver(warp, lanes);
    }
    boolean together = access.pattern == MemoryAccess.Pattern.UNIFORM;
    int threads = together ? Integer.bitCount(lanes) : 1;
    for (int rest = lanes; rest != 0; rest &= together ? 0 : rest - 1) {
      int lane = Lanes.first(rest);
      int at = (int) access.address(lane);
      if (!counted) {
        update(warp, at, MbarrierState.advance(stateAt(warp, at), 0, 0, threads));
      }
      warp.processor().timing().signalAfterCopies(this, warp, lane, at, threads);
    }
  }

  @Override
  void tell(ExecutionListener listener, Warp warp, MemoryAccess access) {
    for (int rest = access.lanes; rest != 0; rest &= rest - 1) {
      listener.mbarrierCounted(warp, access, Lanes.first(rest), counted ? 1 : 0, 0, 0);
    }
  }

  @Override
  public void send(Warp warp, int lane, int at, int threads) {
    long state = stateAt(warp, at);
    if (counted) {
      for (int thread = 0; thread < threads; thread++) {
        state = arrive(warp, lane, state, 1, 0, 0);
      }
    } else {
      state = MbarrierState.advance(state, 0, 0, -threads);
    }
    update(warp, at, state);
  }
}
