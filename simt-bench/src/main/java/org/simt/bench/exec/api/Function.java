package org.simt.bench.exec.api;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.simt.bench.exec.channel.BadAddress;
import org.simt.bench.exec.channel.Connection;
import org.simt.bench.exec.channel.Stub;
import org.simt.bench.exec.code.CodeException;
import org.simt.bench.exec.cuda.Call;
import org.simt.bench.exec.cuda.CudaError;
import org.simt.bench.exec.cuda.CudaException;
import org.simt.bench.exec.cuda.CudaProcess;
import org.simt.bench.exec.cuda.HostThread;
import org.simt.diagnostic.InvalidInputException;

/**
 * One exported name of a stand-in library.
 *
 * @param since the version of CUDA that brought a function of the driver, or zero
 * @param served null if simt does not have the function
 */
public record Function(Stub stub, int since, @Nullable Served served) {
  /** A method that serves names. */
  record Served(Method method, List<Parameter> parameters, Serves.When when) {}

  /** Takes the arguments of a call from its thread's connection. */
  long[] receive(Connection connection) {
    int count = 0;
    for (int words : stub.parameterWords()) {
      count += words;
    }
    long[] words = new long[count];
    Arrays.setAll(words, i -> connection.word());
    return words;
  }

  /** Does a call, and returns its result. */
  long call(HostThread thread, long[] words) {
    String name = stub.name();
    Call call = new Call(thread, stub.library(), name.endsWith("_ptsz") || name.endsWith("_ptds"));
    int error;
    try {
      return invoke(call, words);
    } catch (CudaException e) {
      error = e.error().code();
    } catch (BadAddress e) {
      error = CudaError.INVALID_VALUE.code();
    } catch (CodeException e) {
      thread.process().session().problem(String.valueOf(e.getMessage()));
      error = e.reason().code();
    } catch (InvalidInputException e) {
      thread.process().session().problem(String.valueOf(e.getMessage()));
      error = CudaError.NOT_SUPPORTED.code();
    }
    if (call.isRuntime() && !stub.deferred() && error != CudaError.NOT_READY.code()) {
      thread.setLastError(error);
    }
    return error;
  }

  private long invoke(Call call, long[] words) {
    CudaProcess process = call.process();
    if (served == null) {
      process.session().note(stub.name() + " is not supported, and returns cudaErrorNotSupported");
      throw CudaError.NOT_SUPPORTED.exception();
    }
    if (served.when == Serves.When.INITIALIZED && call.isRuntime()) {
      CudaError.RUNTIME_UNLOADING.unless(!process.isExiting());
      process.initialize();
    }
    CudaError.NOT_INITIALIZED.unless(
        served.when != Serves.When.INITIALIZED || process.isInitialized());
    Object[] arguments = new Object[1 + served.parameters.size()];
    arguments[0] = call;
    for (int i = 1, at = 0; i < arguments.length; i++) {
      Parameter parameter = served.parameters.get(i - 1);
      arguments[i] =
          parameter.reader().read(call, Arrays.copyOfRange(words, at, at + parameter.words()));
      at += parameter.words();
    }
    try {
      return served.method.invoke(null, arguments) instanceof Number result
          ? result.longValue()
          : 0;
    } catch (InvocationTargetException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw (RuntimeException) requireNonNull(e.getCause());
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }
}
