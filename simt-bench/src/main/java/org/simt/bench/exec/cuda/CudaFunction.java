package org.simt.bench.exec.cuda;

import org.simt.runtime.launch.LoadedKernel;

/** A kernel in a context, with the attributes that the program has set. */
public final class CudaFunction extends Handle {
  private static final int SHARED_BYTES_WITHOUT_OPT_IN = 48 << 10;

  private final CudaContext context;
  private final LoadedKernel kernel;

  CudaFunction(CudaContext context, LoadedKernel kernel) {
    super(context.process());
    this.context = context;
    this.kernel = kernel;
    context.own(this);
  }

  public CudaContext context() {
    return context;
  }

  public LoadedKernel kernel() {
    return kernel;
  }

  /** Returns the most dynamic shared memory that a launch may ask for. */
  public int maxDynamicSharedBytes() {
    return SHARED_BYTES_WITHOUT_OPT_IN - kernel.staticSharedBytes();
  }
}
