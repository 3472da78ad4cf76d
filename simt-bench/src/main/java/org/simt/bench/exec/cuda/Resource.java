package org.simt.bench.exec.cuda;

/** Something that goes when the context that {@linkplain CudaContext#own owns} it does. */
interface Resource {
  /** Gives up what it holds. No queued work uses it any more. */
  void release();
}
