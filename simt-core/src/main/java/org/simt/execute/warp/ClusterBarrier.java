package org.simt.execute.warp;

import java.util.Arrays;
import org.simt.diagnostic.Finding;

/**
 * A cluster's one barrier. A phase is complete when every thread that has not exited has arrived.
 * The news then travels to each block, as a signal, and only that lets its waiting threads go on.
 */
public final class ClusterBarrier implements Signal {
  /** Its number among the {@link Barriers} at which a path can wait. */
  public static final int ID = Barriers.COUNT;

  private final Cluster cluster;
  private final int warpsPerBlock;
  private final int threads;

  /** For each warp of the cluster, the lanes that have arrived in this phase. */
  private final int[] arrived;

  /** The lanes that have arrived in a phase whose end their block has not heard of. */
  private final int[] held;

  /** The lanes that have arrived and not waited since. */
  private final int[] mayWait;

  private boolean used;
  private int liveThreads;
  private int arrivals;

  /** The SMs of a cluster take turns to run, so the last to be counted need not be the latest. */
  private long latestCycle;

  ClusterBarrier(Cluster cluster, Grid grid) {
    this.cluster = cluster;
    warpsPerBlock = grid.warpsPerBlock();
    threads = (int) grid.blockSize().count() * cluster.size();
    arrived = new int[warpsPerBlock * cluster.size()];
    held = new int[arrived.length];
    mayWait = new int[arrived.length];
  }

  void reset() {
    if (used) {
      Arrays.fill(held, 0);
      Arrays.fill(mayWait, 0);
    }
    used = false;
    liveThreads = threads;
    latestCycle = 0;
  }

  /** Lanes arrive and go on; if they {@code release}, what they did before is ordered by it. */
  public void arrive(Warp warp, int lanes, boolean release) {
    int at = placeOf(warp);
    refuse(warp, lanes & held[at], "arrives at the cluster's barrier twice; wait in between");
    ExecutionListener listener = warp.processor().listener();
    if (listener != null) {
      listener.arrivedInCluster(warp, lanes, release);
    }
    used = true;
    arrived[at] |= lanes;
    held[at] |= lanes;
    mayWait[at] |= lanes;
    arrivals += Integer.bitCount(lanes);
    count(warp);
  }

  /** Lanes wait for the phase in which they arrived, and {@code passed} is then told of them. */
  public void await(Warp warp, int lanes, Continuation passed) {
    int at = placeOf(warp);
    refuse(warp, lanes & ~mayWait[at], "waits at the cluster's barrier without having arrived");
    mayWait[at] &= ~lanes;
    if ((lanes & held[at]) != 0) {
      warp.paths().block(lanes, ID, 0, passed);
    } else {
      passed.complete(warp, warp.registers(), lanes);
    }
  }

  void lanesExited(Warp warp, int lanes) {
    int at = placeOf(warp);
    liveThreads -= Integer.bitCount(lanes);
    arrivals -= Integer.bitCount(arrived[at] & lanes);
    arrived[at] &= ~lanes;
    count(warp);
  }

  private void count(Warp warp) {
    latestCycle = Math.max(latestCycle, warp.cycle());
    if (arrivals == 0 || arrivals < liveThreads) {
      return;
    }
    arrivals = 0;
    Arrays.fill(arrived, 0);
    ExecutionListener listener = warp.processor().listener();
    if (listener != null) {
      listener.clusterBarrierCompleted(cluster);
    }
    for (int rank = 0; rank < cluster.size(); rank++) {
      int address = warp.block().addressIn(rank, 0);
      warp.processor().timing().signalBarrier(this, warp, address, latestCycle);
    }
  }

  /** Tells the block that an address names of the end of a phase. */
  @Override
  public void send(Warp sender, int lane, int address, int amount) {
    int rank = sender.block().rankOf(address);
    Arrays.fill(held, rank * warpsPerBlock, (rank + 1) * warpsPerBlock, 0);
    Block block = cluster.block(rank);
    if (block != null) {
      for (Warp warp : block.warps()) {
        warp.release(ID);
      }
    }
  }

  private int placeOf(Warp warp) {
    return warp.block().rank() * warpsPerBlock + warp.index();
  }

  private static void refuse(Warp warp, int lanes, String what) {
    if (lanes != 0) {
      throw new Fault(Finding.Kind.TRAP, warp, Lanes.first(lanes), what);
    }
  }
}
