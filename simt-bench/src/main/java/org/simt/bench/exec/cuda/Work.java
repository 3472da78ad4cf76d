package org.simt.bench.exec.cuda;

/** Something that a stream can do. It is a value, so that a graph can queue it again and again. */
public interface Work {
  /** Puts it at the end of a stream's {@linkplain CudaStream#queue queue}. */
  void enqueue(CudaStream stream);
}
