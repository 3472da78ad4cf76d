package org.simt.bench.exec.api;

import org.simt.bench.exec.cuda.Call;
import org.simt.execute.access.CudaErrors;

/** A thread's last error, and the words for errors. */
final class ErrorCalls {
  private ErrorCalls() {}

  @Serves(value = "cudaGetLastError", when = Serves.When.ALWAYS)
  static int takeLast(Call call) {
    int error = call.thread().lastError();
    call.thread().setLastError(0);
    return error;
  }

  @Serves(value = "cudaPeekAtLastError", when = Serves.When.ALWAYS)
  static int peekAtLast(Call call) {
    return call.thread().lastError();
  }

  @Serves(value = "cudaGetErrorName", when = Serves.When.ALWAYS)
  static long name(Call call, int error) {
    return call.keep(CudaErrors.name(error));
  }

  @Serves(value = "cudaGetErrorString", when = Serves.When.ALWAYS)
  static long text(Call call, int error) {
    return call.keep(CudaErrors.text(error));
  }
}
