package org.simt.bench.exec.cuda;

import java.nio.ByteBuffer;
import java.util.OptionalInt;
import org.simt.bench.exec.channel.Pointer;
import org.simt.runtime.Region;

/**
 * The word of device memory by which kernels steer a {@link Conditional} node. Its address is the
 * {@code cudaGraphConditionalHandle}.
 */
public final class Condition {
  private final Region word;
  private final References references;
  private final OptionalInt initial;
  private boolean taken;

  /** Makes one that has its {@code initial} value, if any, whenever its graph starts. */
  public Condition(CudaContext context, OptionalInt initial) {
    CudaAllocation allocation =
        context.process().allocations().allocateOnDevice(context, Integer.BYTES);
    word = allocation.region();
    references = new References(allocation::discard);
    this.initial = initial;
  }

  public long address() {
    return word.address();
  }

  References references() {
    return references;
  }

  /** Whether a node has it. Each needs exactly one. */
  boolean isTaken() {
    return taken;
  }

  void setTaken(boolean taken) {
    this.taken = taken;
  }

  void start(CudaStream stream) {
    initial.ifPresent(
        value ->
            stream.whenReached(() -> word.write(Pointer.buffer(Integer.BYTES).putInt(0, value))));
  }

  int value() {
    ByteBuffer data = Pointer.buffer(Integer.BYTES);
    word.peek(data);
    return data.getInt(0);
  }
}
