package org.simt.check;

import org.simt.execute.warp.Scope;

/**
 * What a thread has learned of others' accesses, beyond what its block's and its warp's last full
 * barriers tell. Threads that synchronise pool all five clocks, which is why one thread can raise a
 * flag for data that another has fenced.
 *
 * @param ordered the accesses that happen before its own
 * @param glimpsed those that will, after its next fence: it has read a flag that they precede
 * @param fencedForBlock those that a flag which it writes will announce within its block
 * @param fencedForCluster those that such a flag will announce within its cluster
 * @param fencedForGpu those that it will announce to every block
 */
@SuppressWarnings("ReferenceEquality") // Only shortcuts; lanes mostly share one object.
record Knowledge(
    Clock ordered,
    Clock glimpsed,
    Clock fencedForBlock,
    Clock fencedForCluster,
    Clock fencedForGpu) {
  static final Knowledge NONE =
      new Knowledge(Clock.ZERO, Clock.ZERO, Clock.ZERO, Clock.ZERO, Clock.ZERO);

  Knowledge join(Knowledge other) {
    if (other == this || other == NONE) {
      return this;
    }
    if (this == NONE) {
      return other;
    }
    return new Knowledge(
        ordered.join(other.ordered),
        glimpsed.join(other.glimpsed),
        fencedForBlock.join(other.fencedForBlock),
        fencedForCluster.join(other.fencedForCluster),
        fencedForGpu.join(other.fencedForGpu));
  }

  Knowledge acquire(Clock accesses) {
    return with(ordered.join(accesses), glimpsed);
  }

  Knowledge glimpse(Clock accesses) {
    return with(ordered, glimpsed.join(accesses));
  }

  /** After a fence by a thread whose {@code history} is all that precedes it. */
  Knowledge fence(Clock history, Scope scope) {
    Clock all = history.join(glimpsed);
    return new Knowledge(
        ordered.join(glimpsed),
        Clock.ZERO,
        all,
        scope == Scope.BLOCK ? fencedForCluster : all,
        scope.compareTo(Scope.GPU) < 0 ? fencedForGpu : all);
  }

  boolean hasFenced() {
    return fencedForBlock != Clock.ZERO;
  }

  private Knowledge with(Clock newOrdered, Clock newGlimpsed) {
    return newOrdered == ordered && newGlimpsed == glimpsed
        ? this
        : new Knowledge(newOrdered, newGlimpsed, fencedForBlock, fencedForCluster, fencedForGpu);
  }
}
