package org.simt.bench.exec.cuda;

/** An object that the program knows by an opaque pointer. No pointer is given out twice. */
public abstract class Handle implements Resource {
  private final Handles table;
  private final long value;

  protected Handle(CudaProcess process) {
    table = process.handles();
    value = table.add(this);
  }

  /** Returns the pointer. */
  public final long value() {
    return value;
  }

  /** Makes the pointer invalid. */
  @Override
  public void release() {
    table.remove(value);
  }
}
