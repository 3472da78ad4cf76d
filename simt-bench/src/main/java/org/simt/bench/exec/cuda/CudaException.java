package org.simt.bench.exec.cuda;

/** Ends a call with an error, which the program gets as its result. */
public final class CudaException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final CudaError error;

  CudaException(CudaError error) {
    super(error.name(), null, false, false);
    this.error = error;
  }

  public CudaError error() {
    return error;
  }
}
