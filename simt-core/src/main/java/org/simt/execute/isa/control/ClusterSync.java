package org.simt.execute.isa.control;

import org.simt.execute.isa.Decoder;
import org.simt.execute.warp.ClusterBarrier;
import org.simt.execute.warp.Continuation;
import org.simt.execute.warp.ExecutionListener;
import org.simt.execute.warp.Registers;
import org.simt.execute.warp.Warp;

/**
 * {@code barrier.cluster.arrive} and {@code wait}. The fence of an arrival that releases is an
 * instruction of its own, which comes before it.
 */
public final class ClusterSync extends ControlOperation implements Continuation {
  private final boolean waits;
  private final boolean releases;

  public ClusterSync(Decoder decoder) {
    waits = decoder.require("arrive", "wait").equals("wait");
    releases = !waits && !decoder.take("relaxed");
    if (waits || releases) {
      decoder.take(waits ? "acquire" : "release");
    }
    decoder.take("aligned");
    decoder.expectOperands(0);
  }

  @Override
  public void execute(Warp warp, int lanes) {
    ClusterBarrier barrier = warp.block().cluster().barrier();
    if (lanes != 0 && waits) {
      barrier.await(warp, lanes, this);
    } else if (lanes != 0) {
      barrier.arrive(warp, lanes, releases);
    }
  }

  @Override
  public void complete(Warp warp, Registers registers, int lanes) {
    warp.processor().timing().acquiredInCluster();
    ExecutionListener listener = warp.processor().listener();
    if (listener != null) {
      listener.passedClusterBarrier(warp, lanes);
    }
  }
}
