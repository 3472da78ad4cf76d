package org.simt.execute.isa;

import org.jspecify.annotations.Nullable;
import org.simt.execute.warp.MemoryAccess;
import org.simt.execute.warp.Paths;
import org.simt.execute.warp.Warp;

/**
 * What an instruction does, decoded once. Host threads share operations, so one holds no state that
 * changes; working space is the {@link org.simt.execute.warp.Processor}'s.
 */
public abstract class Operation {
  /** How freely an engine may choose when to execute an operation. */
  public enum Kind {
    /** Touches only registers, so it may be computed before it issues. */
    COMPUTE,
    /** Touches memory or the clock, or may fault: it executes when it issues. */
    ORDERED,
    /** May move, split, block or end the running path, whose pc is already the next one. */
    CONTROL
  }

  /**
   * Executes in the active lanes whose guard is true. Only a {@link Kind#CONTROL} operation is ever
   * given no lanes.
   */
  public abstract void execute(Warp warp, int lanes);

  public Kind kind() {
    return Kind.COMPUTE;
  }

  /** What it does to memory, if anything; a warp scheduler may want to know. */
  public MemoryAccess.@Nullable Kind accessKind() {
    return null;
  }

  /** Whether it is {@code atom.cas}, which makes up for a stale value that it is given. */
  public boolean comparesAndSwaps() {
    return false;
  }

  /** The pcs within its function to which it may jump. */
  public int[] targets() {
    return new int[0];
  }

  /** Where the lanes that this operation parts meet again. */
  public int joinPc() {
    return Paths.NO_JOIN;
  }
}
