package org.simt.bench.exec.api;

import java.util.List;
import org.simt.bench.exec.channel.Pointer;
import org.simt.bench.exec.cuda.Call;
import org.simt.bench.exec.cuda.CudaContext;
import org.simt.bench.exec.cuda.CudaError;
import org.simt.bench.exec.cuda.CudaEvent;
import org.simt.bench.exec.cuda.CudaStream;
import org.simt.bench.exec.cuda.HostFunction;
import org.simt.runtime.system.Marker;

/** Streams, and the host functions in them. Priorities are kept, and change nothing. */
final class StreamCalls {
  private static final int HIGHEST_PRIORITY = -5;

  private static final int SYNCHRONIZATION = 3;
  private static final int PRIORITY = 8;

  private StreamCalls() {}

  @Serves("cudaStreamCreate")
  static void create(Call call, Pointer handle) {
    create(call, handle, 0, 0);
  }

  @Serves({"cudaStreamCreateWithFlags", "cuStreamCreate"})
  static void create(Call call, Pointer handle, int flags) {
    create(call, handle, flags, 0);
  }

  @Serves({"cudaStreamCreateWithPriority", "cuStreamCreateWithPriority"})
  static void create(Call call, Pointer handle, int flags, int priority) {
    CudaContext context = call.context();
    CudaError.INVALID_VALUE.unless((flags & ~CudaStream.NON_BLOCKING) == 0 && !handle.isNull());
    handle.putLong(
        context.newStream(flags, Math.max(HIGHEST_PRIORITY, Math.min(priority, 0))).value());
  }

  @Serves({"cudaStreamDestroy", "cuStreamDestroy*"})
  static void destroy(Call call, long handle) {
    call.requireHealth();
    call.process().handles().get(CudaStream.class, handle).release();
  }

  @Serves({"cudaStreamSynchronize", "cuStreamSynchronize"})
  static void synchronize(Call call, CudaStream stream) {
    call.await(endOf(call, stream));
  }

  @Serves({"cudaStreamQuery", "cuStreamQuery"})
  static void query(Call call, CudaStream stream) {
    call.process().simulation().requireReady(endOf(call, stream));
  }

  @Serves({"cudaStreamWaitEvent", "cuStreamWaitEvent"})
  static void waitFor(Call call, CudaStream stream, CudaEvent event, int flags) {
    stream.submit(CudaEvent.External.of(new CudaEvent.Wait(event), flags));
  }

  @Serves({"cudaLaunchHostFunc", "cuLaunchHostFunc"})
  static void launchHostFunction(Call call, CudaStream stream, Pointer function, long data) {
    stream.submit(HostFunction.of(function, data));
  }

  @Serves({"cudaStreamAddCallback", "cuStreamAddCallback"})
  static void addCallback(Call call, long stream, Pointer function, long data, int flags) {
    CudaError.INVALID_VALUE.unless(flags == 0);
    HostFunction callback = HostFunction.of(function, data).asCallbackOf(stream);
    call.stream(stream).submit(callback);
  }

  @Serves({"cudaDeviceGetStreamPriorityRange", "cuCtxGetStreamPriorityRange"})
  static void getPriorityRange(Call call, Pointer lowest, Pointer highest) {
    call.context();
    lowest.offerInt(0);
    highest.offerInt(HIGHEST_PRIORITY);
  }

  @Serves({"cudaStreamGetPriority", "cuStreamGetPriority"})
  static void getPriority(Call call, CudaStream stream, Pointer priority) {
    priority.putInt(stream.priority());
  }

  @Serves({"cudaStreamGetFlags", "cuStreamGetFlags"})
  static void getFlags(Call call, CudaStream stream, Pointer flags) {
    if (stream.isCapturing()) {
      call.process().captures().requireOutside(stream);
    }
    flags.putInt(stream.flags());
  }

  @Serves({"cudaStreamGetId", "cuStreamGetId"})
  static void getId(Call call, CudaStream stream, Pointer id) {
    id.putLong(stream.value());
  }

  @Serves({"cudaStreamGetDevice", "cuStreamGetDevice"})
  static void getDevice(Call call, CudaStream stream, Pointer device) {
    device.putInt(stream.context().device());
  }

  @Serves({"cudaStreamGetAttribute", "cuStreamGetAttribute"})
  static void getAttribute(Call call, CudaStream stream, int attribute, Pointer value) {
    int unset = attribute == PRIORITY ? stream.priority() : attribute == SYNCHRONIZATION ? -1 : 0;
    value.write(
        stream
            .attributes()
            .getOrDefault(attribute, Pointer.buffer(bytesOf(attribute)).putInt(unset)));
  }

  @Serves({"cudaStreamSetAttribute", "cuStreamSetAttribute"})
  static void setAttribute(Call call, CudaStream stream, int attribute, Pointer value) {
    stream.attributes().put(attribute, value.read(bytesOf(attribute)));
  }

  @Serves({"cudaStreamCopyAttributes", "cuStreamCopyAttributes"})
  static void copyAttributes(Call call, CudaStream to, CudaStream from) {
    to.attributes().putAll(from.attributes());
  }

  @Serves("cuStreamGetCtx")
  static void getContext(Call call, CudaStream stream, Pointer context) {
    context.putLong(stream.context().value());
  }

  @Serves("cuStreamGetCtx_v2")
  static void getContexts(Call call, CudaStream stream, Pointer context, Pointer green) {
    getContext(call, stream, context);
    green.offerLong(0);
  }

  private static List<Marker> endOf(Call call, CudaStream stream) {
    Marker end = stream.end();
    call.requireNoCapture();
    return List.of(end);
  }

  /** The numbers are those of {@code cudaLaunchAttributeID}. */
  private static int bytesOf(int attribute) {
    return switch (attribute) {
      case 1 -> 28; // The window of L2's access policy
      case SYNCHRONIZATION, PRIORITY, 9, 10 -> Integer.BYTES; // The last two: domains of fences
      default -> throw CudaError.INVALID_VALUE.exception();
    };
  }
}
