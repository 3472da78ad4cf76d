package org.simt.check;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.simt.execute.warp.Scope;
import org.simt.execute.warp.Warp;

/**
 * What the checks remember about a cluster, from the start of its first block to the end of its
 * last. All its blocks are there throughout, so it does not matter which of them runs first.
 */
final class CheckedCluster {
  /** What the flags that its blocks have written announce to each other. */
  final Map<Long, Clock> flags = new HashMap<>();

  /** The accesses that any {@code fence.proxy.async} of its threads has followed. */
  Clock fencedForProxy = Clock.ZERO;

  private final List<CheckedBlock> blocks = new ArrayList<>(1);
  private int unended;

  /** What has been brought to its barrier, and how much of that in phases that are complete. */
  private Knowledge arriving = Knowledge.NONE;

  private Knowledge completed = Knowledge.NONE;

  void add(CheckedBlock block) {
    blocks.add(block);
    unended++;
  }

  CheckedBlock block(int rank) {
    return blocks.get(rank);
  }

  /** The block that stamps call so, if it is one of these. */
  @Nullable CheckedBlock named(long name) {
    for (CheckedBlock block : blocks) {
      if (block.order.name() == name) {
        return block;
      }
    }
    return null;
  }

  int size() {
    return blocks.size();
  }

  /** One of its blocks ends; returns whether that was the last. */
  boolean blockEnded() {
    return --unended == 0;
  }

  /** A lone block is its own cluster. */
  Scope actual(Scope scope) {
    return scope == Scope.CLUSTER && size() == 1 ? Scope.BLOCK : scope;
  }

  /**
   * Lanes arrive at its barrier. A relaxed arrival releases what they have fenced, and of the rest
   * says only that it has been done.
   */
  void arrive(CheckedBlock block, Warp warp, int lanes, boolean releases) {
    block.of(warp).progress = 0;
    Knowledge brought = block.order.contribution(warp.index(), lanes, warp.paths().liveLanes());
    if (releases) {
      arriving = brought.join(arriving);
    } else {
      arriving =
          arriving
              .acquire(brought.fencedForCluster())
              .glimpse(brought.ordered().join(brought.glimpsed()));
      block.fencedAtClusterBarrier = block.fencedAtClusterBarrier.join(brought.fencedForBlock());
    }
  }

  void completeBarrier() {
    completed = arriving;
  }

  void pass(CheckedBlock block, Warp warp, int lanes) {
    block.of(warp).lanesPastClusterBarrier |= lanes;
    block.order.teach(
        warp.index(), lanes, known -> known.join(completed).acquire(block.fencedAtClusterBarrier));
  }
}
