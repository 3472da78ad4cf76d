package org.simt.runtime.relay;

import org.jspecify.annotations.Nullable;
import org.simt.execute.warp.AsyncProduct;
import org.simt.execute.warp.Block;
import org.simt.execute.warp.BulkCopy;
import org.simt.execute.warp.Cluster;
import org.simt.execute.warp.ExecutionListener;
import org.simt.execute.warp.Fault;
import org.simt.execute.warp.MemoryAccess;
import org.simt.execute.warp.Scope;
import org.simt.execute.warp.Warp;
import org.simt.profile.counter.Counter;

/** Lets two listeners share the one door. */
public final class ListenerPair implements ExecutionListener {
  private final ExecutionListener first;
  private final ExecutionListener second;

  private ListenerPair(ExecutionListener first, ExecutionListener second) {
    this.first = first;
    this.second = second;
  }

  /** Whichever of them are there. */
  public static @Nullable ExecutionListener of(
      @Nullable ExecutionListener first, @Nullable ExecutionListener second) {
    return first == null ? second : second == null ? first : new ListenerPair(first, second);
  }

  @Override
  public void blockStarted(Block block) {
    first.blockStarted(block);
    second.blockStarted(block);
  }

  @Override
  public void blockEnded(Block block) {
    first.blockEnded(block);
    second.blockEnded(block);
  }

  @Override
  public void executing(Warp warp, int lanes) {
    first.executing(warp, lanes);
    second.executing(warp, lanes);
  }

  @Override
  public void paused(Warp warp) {
    first.paused(warp);
    second.paused(warp);
  }

  @Override
  public void branched(Warp warp, int reached, int taken) {
    first.branched(warp, reached, taken);
    second.branched(warp, reached, taken);
  }

  @Override
  public void accessed(Warp warp, MemoryAccess access) {
    first.accessed(warp, access);
    second.accessed(warp, access);
  }

  @Override
  public void delivered(Warp warp, MemoryAccess access) {
    first.delivered(warp, access);
    second.delivered(warp, access);
  }

  @Override
  public void passedArguments(Warp warp, MemoryAccess access) {
    first.passedArguments(warp, access);
    second.passedArguments(warp, access);
  }

  @Override
  public void fenced(Warp warp, int lanes, Scope scope) {
    first.fenced(warp, lanes, scope);
    second.fenced(warp, lanes, scope);
  }

  @Override
  public void copiesCommitted(Warp warp, int lanes) {
    first.copiesCommitted(warp, lanes);
    second.copiesCommitted(warp, lanes);
  }

  @Override
  public void copiesAwaited(Warp warp, int lanes, int unfinished) {
    first.copiesAwaited(warp, lanes, unfinished);
    second.copiesAwaited(warp, lanes, unfinished);
  }

  @Override
  public void copiesHandedOver(Warp warp, int lanes) {
    first.copiesHandedOver(warp, lanes);
    second.copiesHandedOver(warp, lanes);
  }

  @Override
  public void copied(Warp warp, BulkCopy copy) {
    first.copied(warp, copy);
    second.copied(warp, copy);
  }

  @Override
  public void bulkCommitted(Warp warp, int lanes) {
    first.bulkCommitted(warp, lanes);
    second.bulkCommitted(warp, lanes);
  }

  @Override
  public void bulkAwaited(Warp warp, int lanes, int unfinished, boolean readsOnly) {
    first.bulkAwaited(warp, lanes, unfinished, readsOnly);
    second.bulkAwaited(warp, lanes, unfinished, readsOnly);
  }

  @Override
  public void fencedAsyncProxy(Warp warp, int lanes) {
    first.fencedAsyncProxy(warp, lanes);
    second.fencedAsyncProxy(warp, lanes);
  }

  @Override
  public void mbarrierInitialised(Warp warp, int offset, int count) {
    first.mbarrierInitialised(warp, offset, count);
    second.mbarrierInitialised(warp, offset, count);
  }

  @Override
  public void mbarrierCounted(
      Warp warp, MemoryAccess access, int lane, int arrivals, int drops, int bytes) {
    first.mbarrierCounted(warp, access, lane, arrivals, drops, bytes);
    second.mbarrierCounted(warp, access, lane, arrivals, drops, bytes);
  }

  @Override
  public void mbarrierPassed(Warp warp, MemoryAccess access, int lanes, int parity) {
    first.mbarrierPassed(warp, access, lanes, parity);
    second.mbarrierPassed(warp, access, lanes, parity);
  }

  @Override
  public void storedAsynchronously(Warp warp, MemoryAccess access, int lane, int barrier) {
    first.storedAsynchronously(warp, access, lane, barrier);
    second.storedAsynchronously(warp, access, lane, barrier);
  }

  @Override
  public void arrived(Warp warp, int lanes, int barrier, int threads, boolean waits) {
    first.arrived(warp, lanes, barrier, threads, waits);
    second.arrived(warp, lanes, barrier, threads, waits);
  }

  @Override
  public void barrierReleased(Block block, int barrier) {
    first.barrierReleased(block, barrier);
    second.barrierReleased(block, barrier);
  }

  @Override
  public void arrivedInCluster(Warp warp, int lanes, boolean release) {
    first.arrivedInCluster(warp, lanes, release);
    second.arrivedInCluster(warp, lanes, release);
  }

  @Override
  public void clusterBarrierCompleted(Cluster cluster) {
    first.clusterBarrierCompleted(cluster);
    second.clusterBarrierCompleted(cluster);
  }

  @Override
  public void passedClusterBarrier(Warp warp, int lanes) {
    first.passedClusterBarrier(warp, lanes);
    second.passedClusterBarrier(warp, lanes);
  }

  @Override
  public void calledCollective(Warp warp, int lanes, int[] memberMasks) {
    first.calledCollective(warp, lanes, memberMasks);
    second.calledCollective(warp, lanes, memberMasks);
  }

  @Override
  public void lanesMet(Warp warp, int lanes) {
    first.lanesMet(warp, lanes);
    second.lanesMet(warp, lanes);
  }

  @Override
  public void lanesExited(Warp warp, int lanes) {
    first.lanesExited(warp, lanes);
    second.lanesExited(warp, lanes);
  }

  @Override
  public void stalled(Warp warp, int pc, Counter reason, long from, long to) {
    first.stalled(warp, pc, reason, from, to);
    second.stalled(warp, pc, reason, from, to);
  }

  @Override
  public boolean withholds(Warp warp) {
    return first.withholds(warp) || second.withholds(warp);
  }

  @Override
  public boolean postpones(Fault fault) {
    return first.postpones(fault) || second.postpones(fault);
  }

  @Override
  public boolean tolerates(Fault fault) {
    return first.tolerates(fault) || second.tolerates(fault);
  }

  @Override
  public void productIssued(Warp warp, AsyncProduct product, int[] chunks) {
    first.productIssued(warp, product, chunks);
    second.productIssued(warp, product, chunks);
  }

  @Override
  public void productsCommitted(Warp warp) {
    first.productsCommitted(warp);
    second.productsCommitted(warp);
  }

  @Override
  public void productsAwaited(Warp warp, int unfinished) {
    first.productsAwaited(warp, unfinished);
    second.productsAwaited(warp, unfinished);
  }
}
