package org.simt.bench.exec.api;

import java.util.List;
import org.simt.bench.exec.channel.Pointer;
import org.simt.bench.exec.cuda.Call;
import org.simt.bench.exec.cuda.CudaContext;
import org.simt.bench.exec.cuda.CudaError;
import org.simt.bench.exec.cuda.CudaEvent;
import org.simt.bench.exec.cuda.CudaStream;
import org.simt.runtime.system.Marker;

/** Events, whose times are those of the simulated clock. */
final class EventCalls {
  private static final int ALL_FLAGS = 7;
  private static final int INTERPROCESS = 4;

  private EventCalls() {}

  @Serves("cudaEventCreate")
  static void create(Call call, Pointer handle) {
    create(call, handle, 0);
  }

  @Serves({"cudaEventCreateWithFlags", "cuEventCreate"})
  static void create(Call call, Pointer handle, int flags) {
    CudaContext context = call.context();
    CudaError.INVALID_VALUE.unless(
        (flags & ~ALL_FLAGS) == 0
            && (flags & (INTERPROCESS | CudaEvent.DISABLE_TIMING)) != INTERPROCESS
            && !handle.isNull());
    handle.putLong(new CudaEvent(context, flags).value());
  }

  @Serves({"cudaEventDestroy", "cuEventDestroy*"})
  static void destroy(Call call, CudaEvent event) {
    call.requireHealth();
    event.release();
  }

  @Serves({"cudaEventRecord", "cuEventRecord"})
  static void record(Call call, CudaEvent event, CudaStream stream) {
    record(call, event, stream, 0);
  }

  @Serves({"cudaEventRecordWithFlags", "cuEventRecordWithFlags"})
  static void record(Call call, CudaEvent event, CudaStream stream, int flags) {
    CudaError.INVALID_HANDLE.unless(event.context() == stream.context());
    stream.submit(CudaEvent.External.of(new CudaEvent.Recording(event), flags));
  }

  @Serves("cuCtxRecordEvent")
  static void recordContext(Call call, long handle, CudaEvent event) {
    CudaContext context = wholeContext(call, handle);
    CudaError.INVALID_HANDLE.unless(event.context() == context);
    CudaStream all = context.hiddenStream("context");
    context.allWork().forEach(all::waitFor);
    all.submit(new CudaEvent.Recording(event));
  }

  @Serves("cuCtxWaitEvent")
  static void holdContext(Call call, long handle, CudaEvent event) {
    CudaContext context = wholeContext(call, handle);
    event.points().forEach(context::waitFor);
  }

  @Serves({"cudaEventSynchronize", "cuEventSynchronize"})
  static void synchronize(Call call, CudaEvent event) {
    call.requireHealth();
    call.await(pointsOf(call, event));
  }

  @Serves({"cudaEventQuery", "cuEventQuery"})
  static void query(Call call, CudaEvent event) {
    call.requireHealth();
    call.process().simulation().requireReady(pointsOf(call, event));
  }

  @Serves({"cudaEventElapsedTime*", "cuEventElapsedTime*"})
  static void getElapsedTime(Call call, Pointer milliseconds, CudaEvent start, CudaEvent end) {
    milliseconds.putInt(Float.floatToIntBits((float) (1e3 * end.secondsSince(start))));
  }

  private static CudaContext wholeContext(Call call, long handle) {
    call.requireHealth();
    CudaContext context = ContextCalls.namedOrCurrent(call, handle);
    CudaError.CONTEXT_IS_DESTROYED.unless(context.isActive());
    call.process().captures().requireNoneIn(context);
    return context;
  }

  private static List<Marker> pointsOf(Call call, CudaEvent event) {
    List<Marker> points = event.points();
    call.requireNoCapture();
    return points;
  }
}
