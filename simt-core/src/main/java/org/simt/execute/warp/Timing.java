package org.simt.execute.warp;

/**
 * What operations tell the timed engine while they execute. Each call but {@link #resumed} is about
 * the warp that is executing. The functional engine ignores them all.
 */
public interface Timing {
  Timing NONE = new Timing() {};

  /** The instruction makes this access; it may make several. */
  default void accessed(MemoryAccess access) {}

  /**
   * The warp fences. At GPU scope or wider it is held past the window's boundary; a release also
   * waits for its earlier stores, and an acquire empties L1.
   */
  default void fenced(Scope scope, boolean releases, boolean acquires) {}

  /** The warp goes no further until the window's log has been applied. */
  default void holdPastBoundary() {}

  default void sleep(long nanoseconds) {}

  /** The warp's uncommitted asynchronous copies become a group. */
  default void commitCopyGroup() {}

  /** The warp waits until at most this many of its newest copy groups are unfinished. */
  default void awaitCopyGroups(int unfinished) {}

  /** A barrier has let a warp go on that had no path to run. */
  default void resumed(Warp warp) {}
}
