package org.simt.execute.warp;

import org.jspecify.annotations.Nullable;

/** An SM as its warps see it: an identity, a clock, memory, and working space that they share. */
public final class Processor {
  final RegisterFile registerFile;

  private final int id;
  private final PathPort pathPort;
  private final MemoryView memory;
  private final Timing timing;
  private final MemoryAccess access = new MemoryAccess();
  private @Nullable BulkCopy bulkCopy;
  private int[][] scratch = new int[0][];
  private @Nullable ExecutionListener listener;
  private long cycle;

  public Processor(
      int id, RegisterFile registerFile, MemoryView memory, Timing timing, PathPort pathPort) {
    this.pathPort = pathPort;
    this.registerFile = registerFile;
    this.id = id;
    this.memory = memory;
    this.timing = timing;
  }

  public int id() {
    return id;
  }

  public MemoryView memory() {
    return memory;
  }

  public Timing timing() {
    return timing;
  }

  public PathPort pathPort() {
    return pathPort;
  }

  /** The description that the executing memory operation fills in. */
  public MemoryAccess access() {
    return access;
  }

  /** The description that the executing bulk copy fills in. */
  public BulkCopy bulkCopy() {
    if (bulkCopy == null) {
      bulkCopy = new BulkCopy();
    }
    return bulkCopy;
  }

  /** At least this many rows of 32 words, to use until the operation returns. */
  public int[][] scratch(int rows) {
    if (scratch.length < rows) {
      scratch = new int[rows][Lanes.COUNT];
    }
    return scratch;
  }

  public @Nullable ExecutionListener listener() {
    return listener;
  }

  public void setListener(@Nullable ExecutionListener listener) {
    this.listener = listener;
  }

  /** The SM's clock. In the functional engine it advances with the instructions run. */
  public long cycle() {
    return cycle;
  }

  public void setCycle(long cycle) {
    this.cycle = cycle;
  }
}
