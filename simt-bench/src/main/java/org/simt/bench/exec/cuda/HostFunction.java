package org.simt.bench.exec.cuda;

import org.jspecify.annotations.Nullable;
import org.simt.bench.exec.channel.Pointer;

/**
 * A function of the program that runs in a stream's order.
 *
 * @param callbackStream for a function of {@code cudaStreamAddCallback}, which takes it and a
 *     status before its data; null for one that takes only its data
 */
public record HostFunction(long function, long data, @Nullable Long callbackStream)
    implements Work {
  /** Refuses an address at which the program has nothing. */
  public static HostFunction of(Pointer function, long data) {
    function.memory().require(function.address(), 1, false);
    return new HostFunction(function.address(), data, null);
  }

  public HostFunction asCallbackOf(long stream) {
    return new HostFunction(function, data, stream);
  }

  @Override
  public void enqueue(CudaStream stream) {
    stream.context().process().hostFunctions().enqueue(this, stream);
  }
}
