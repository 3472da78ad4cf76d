package org.simt.memory.policy;

/**
 * Chooses the line that a cache evicts. Each L1 and each L2 slice has its own instance.
 *
 * <p>A cache fills the empty ways of a set by itself, and asks only when there are none. When it is
 * flushed, or emptied by a launch that is stopped, it does not say so: every way is inserted again
 * before the set's next victim is chosen.
 */
@FunctionalInterface
public interface ReplacementPolicy extends MemoryPolicy {
  /** Makes the instance for one cache. */
  @FunctionalInterface
  interface Factory {
    /** Returns a policy for a cache of this shape. An L1 has one for each size that it has had. */
    ReplacementPolicy create(int sets, int ways);
  }

  /** Returns the way to evict from a full set. */
  int victim(int set);

  /** Says that a read or a write found its line, though perhaps not its sectors, in a way. */
  default void onHit(int set, int way) {}

  /**
   * Says that a way now holds another line.
   *
   * @param line tells the lines of this cache apart; it is not an address
   */
  default void onInsert(int set, int way, long line) {}
}
