package org.simt.bench.exec.api;

import java.util.Optional;
import org.simt.bench.exec.channel.Pointer;
import org.simt.bench.exec.cuda.Call;
import org.simt.bench.exec.cuda.CudaError;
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

  @Serves(value = "cuGetErrorName", when = Serves.When.ALWAYS)
  static void driverName(Call call, int error, Pointer name) {
    give(call, CudaErrors.driverName(error), name);
  }

  @Serves(value = "cuGetErrorString", when = Serves.When.ALWAYS)
  static void driverText(Call call, int error, Pointer text) {
    give(call, CudaErrors.driverText(error), text);
  }

  private static void give(Call call, Optional<String> words, Pointer target) {
    target.putLong(words.map(call::keep).orElse(0L));
    CudaError.INVALID_VALUE.unless(words.isPresent());
  }
}
