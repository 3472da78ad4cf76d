package org.simt.bench.exec.cuda;

import org.jspecify.annotations.Nullable;

/**
 * A function of the program that runs in a stream's order.
 *
 * @param callbackStream for a function of {@code cudaStreamAddCallback}, which takes it and a
 *     status before its data; null for one that takes only its data
 */
public record HostFunction(long function, long data, @Nullable Long callbackStream)
    implements Work {
  @Override
  public void enqueue(CudaStream stream) {
    stream.context().process().hostFunctions().enqueue(this, stream);
  }
}
