package org.simt.observe;

/**
 * A warp accesses one state space. A generic access to several is one event for each. A bulk copy
 * is many events of its one lane: one for each run of bytes within a line of global memory, and one
 * for each 16 bytes of shared memory.
 */
public interface MemoryEvent extends WarpEvent {
  /** What is done at the addresses. */
  enum Kind {
    /** Reads. */
    LOAD,
    /** Writes. */
    STORE,
    /** Reads, modifies and writes, and returns the old value. */
    ATOMIC,
    /** An atomic that returns nothing. */
    REDUCTION
  }

  /** Where the addresses point. */
  enum Space {
    /** Device memory. */
    GLOBAL,
    /** The shared memory of the block of {@link MemoryEvent#ownerRank}. */
    SHARED,
    /** Each thread's own stack. */
    LOCAL,
    /** The module's constants. */
    CONSTANT,
    /** The kernel's arguments. */
    PARAMETER
  }

  /** Returns what is done. */
  Kind kind();

  /** Returns the state space. */
  Space space();

  /** Returns the mask of the lanes that take part. */
  int lanes();

  /** Returns the bytes that each lane accesses. */
  int bytesPerLane();

  /** Returns the address, within its space, of a lane that takes part. */
  long address(int lane);

  /**
   * Returns, for shared memory, the rank in the warp's cluster of the block that has it. An access
   * to several blocks is one event for each.
   */
  default int ownerRank() {
    return 0;
  }
}
