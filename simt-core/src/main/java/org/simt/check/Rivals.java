package org.simt.check;

import org.simt.execute.program.Program;
import org.simt.execute.warp.ClusterLayout;
import org.simt.execute.warp.Scope;

/**
 * Judges the stamps that a cell holds against that of a new access. The thread is the one that
 * makes the access, or starts the operation that does.
 */
final class Rivals {
  final NarrowAtomics narrow;
  private final Stamps stamps;
  private final ClusterLayout clusters;

  Rivals(Program program, Stamps stamps, ClusterLayout clusters) {
    this.stamps = stamps;
    this.clusters = clusters;
    narrow = new NarrowAtomics(program, stamps);
  }

  long worseOfPair(long rival, long[] pairs, int cell, long stamp, int thread, BlockOrder order) {
    return worse(
        worse(rival, pairs[2 * cell], stamp, thread, order),
        pairs[2 * cell + 1],
        stamp,
        thread,
        order);
  }

  /** The rival that is already known, or else the earlier access if it races with this one. */
  long worse(long rival, long earlier, long stamp, int thread, BlockOrder order) {
    return rival != Stamps.NONE
            || order.precedes(earlier, thread)
            || isSafe(earlier, stamp, thread, order)
        ? rival
        : earlier;
  }

  /**
   * Many threads may read a cell at once, and two are kept: the two that are furthest apart, since
   * whatever orders both of them before a write is the most likely to order the rest as well. An
   * asynchronous operation outlasts a barrier, so no thread's access displaces one.
   */
  void keepInPair(long[] pairs, int cell, long stamp, int thread, BlockOrder order) {
    long first = pairs[2 * cell];
    long second = pairs[2 * cell + 1];
    if (order.precedes(first, thread)) {
      pairs[2 * cell] = stamp;
    } else if (isOnSameChannel(first, stamp)) {
      pairs[2 * cell] = stamps.time(first) > stamps.time(stamp) ? first : stamp;
    } else if (order.precedes(second, thread)
        || stamps.isAsynchronous(stamp)
        || (stamps.distance(first, stamp) >= stamps.distance(first, second)
            && !stamps.isAsynchronous(second))) {
      pairs[2 * cell + 1] = stamp;
    }
  }

  /** The narrowest scope that holds the blocks of two accesses. */
  Scope spanOf(long stamp, long other) {
    long block = stamps.block(stamp);
    long otherBlock = stamps.block(other);
    if (block == otherBlock) {
      return Scope.BLOCK;
    }
    return clusters.size() > 1 && clusters.clusterOf(block) == clusters.clusterOf(otherBlock)
        ? Scope.CLUSTER
        : Scope.GPU;
  }

  /** Whether an unordered access is harmless all the same. */
  private boolean isSafe(long earlier, long stamp, int thread, BlockOrder order) {
    Manner manner = stamps.manner(stamp);
    Manner other = stamps.manner(earlier);
    if (!manner.racesWith(other)) {
      Scope scope = manner.scopeWith(other);
      if (scope == Scope.GPU || scope.compareTo(spanOf(earlier, stamp)) >= 0) {
        return true;
      }
    }
    // Behind a flag, only a read that may find a stale value needs a fence.
    return (manner != Manner.READ
            && manner != Manner.ASYNC_READ
            && order.isGlimpsed(earlier, thread))
        || narrow.passesOver(earlier, stamp)
        || narrow.passesOver(stamp, earlier);
  }

  private boolean isOnSameChannel(long earlier, long stamp) {
    return stamps.isAsynchronous(stamp)
        && stamps.isAsynchronous(earlier)
        && stamps.block(earlier) == stamps.block(stamp)
        && stamps.thread(earlier) == stamps.thread(stamp);
  }
}
