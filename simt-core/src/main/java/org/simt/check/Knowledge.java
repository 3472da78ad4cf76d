package org.simt.check;

import org.simt.execute.warp.Scope;

/**
 * What a thread has learned of others' accesses, beyond what its block's and its warp's last full
 * barriers tell. Threads that synchronise pool all four clocks, which is why one thread can raise a
 * flag for data that another has fenced.
 *
 * @param ordered the accesses that happen before its own
 * @param glimpsed those that will, after its next fence: it has read a flag that they precede
 * @param fencedForBlock those that a flag which it writes will announce within its block
 * @param fencedForGpu those that such a flag will announce to every block
 */
record Knowledge(Clock ordered, Clock glimpsed, Clock fencedForBlock, Clock fencedForGpu) {
  static final Knowledge NONE = new Knowledge(Clock.ZERO, Clock.ZERO, Clock.ZERO, Clock.ZERO);

  @SuppressWarnings("ReferenceEquality") // Only a shortcut; lanes mostly share one object.
  Knowledge join(Knowledge other) {
    if (other == this || other == NONE) {
      return this;
    }
    return new Knowledge(
        ordered.join(other.ordered),
        glimpsed.join(other.glimpsed),
        fencedForBlock.join(other.fencedForBlock),
        fencedForGpu.join(other.fencedForGpu));
  }

  Knowledge acquire(Clock accesses) {
    Clock joined = ordered.join(accesses);
    return joined == ordered ? this : new Knowledge(joined, glimpsed, fencedForBlock, fencedForGpu);
  }

  Knowledge glimpse(Clock accesses) {
    Clock joined = glimpsed.join(accesses);
    return joined == glimpsed ? this : new Knowledge(ordered, joined, fencedForBlock, fencedForGpu);
  }

  /** After a fence by a thread whose {@code history} is all that precedes it. */
  Knowledge fence(Clock history, Scope scope) {
    Clock all = history.join(glimpsed);
    return new Knowledge(
        ordered.join(glimpsed), Clock.ZERO, all, scope == Scope.BLOCK ? fencedForGpu : all);
  }

  boolean hasFenced() {
    return fencedForBlock != Clock.ZERO;
  }
}
