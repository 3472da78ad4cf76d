package org.simt.execute.isa.memory;

import org.simt.execute.warp.Signal;
import org.simt.execute.warp.Warp;

/** What an asynchronous store or a bulk copy does to its mbarrier: so many bytes have arrived. */
public enum CompletedBytes implements Signal {
  SIGNAL;

  @Override
  public void send(Warp warp, int lane, int barrier, int bytes) {
    long state = MbarrierOperation.stateAt(warp, barrier);
    MbarrierOperation.update(warp, barrier, MbarrierState.advance(state, 0, 0, -bytes));
  }
}
