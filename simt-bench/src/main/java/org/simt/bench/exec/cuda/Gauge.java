package org.simt.bench.exec.cuda;

/** A number of bytes, and the most that it has been. */
public final class Gauge {
  private long bytes;
  private long mostBytes;

  public long bytes() {
    return bytes;
  }

  public long mostBytes() {
    return mostBytes;
  }

  /** Forgets the earlier values. A program asks for that by setting the most to zero. */
  public void resetMost(long value) {
    CudaError.INVALID_VALUE.unless(value == 0);
    mostBytes = bytes;
  }

  void set(long value) {
    bytes = value;
    mostBytes = Math.max(mostBytes, value);
  }
}
