package org.simt.bench.exec.cuda;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.simt.runtime.system.Marker;

/** An event, which stands for the point in a stream at which it was last recorded. */
public final class CudaEvent extends Handle {
  public static final int DISABLE_TIMING = 2;

  private final CudaContext context;
  private final int flags;
  private @Nullable Marker point;
  private Capture.@Nullable Point captured;

  /** Records an event anew. */
  public record Recording(CudaEvent event) implements Work {
    @Override
    public void enqueue(CudaStream stream) {
      stream.context().process().simulation().spendOnCall();
      event.captured = null;
      event.point = stream.queue().record();
    }
  }

  /** Holds a stream back until the event's latest recording, if it has one. */
  public record Wait(CudaEvent event) implements Work {
    @Override
    public void enqueue(CudaStream stream) {
      event.points().forEach(stream::waitFor);
    }
  }

  /** A recording or a wait that a capture is to keep as a node. No other stream takes one. */
  public record External(Work work) implements Work {
    /** Takes the flags of the call, which say whether the work is external. */
    public static Work of(Work work, int flags) {
      CudaError.INVALID_VALUE.unless(flags == 0 || flags == 1);
      return flags == 0 ? work : new External(work);
    }

    @Override
    public void enqueue(CudaStream stream) {
      throw CudaError.ILLEGAL_STATE.exception();
    }
  }

  public CudaEvent(CudaContext context, int flags) {
    super(context.process());
    this.context = context;
    this.flags = flags;
    context.own(this);
  }

  public CudaContext context() {
    return context;
  }

  /** Returns its latest recording, or nothing if it has none. */
  public List<Marker> points() {
    if (captured != null && !captured.capture().hasEnded()) {
      captured.capture().invalidate();
    }
    requireNotCaptured();
    return point == null ? List.of() : List.of(point);
  }

  /** Returns the simulated time from another event to this one, once both have happened. */
  public double secondsSince(CudaEvent start) {
    Marker from = start.timedPoint();
    Marker to = timedPoint();
    CudaError.INVALID_HANDLE.unless(start.context == context);
    context.process().simulation().requireReady(List.of(from, to));
    return to.secondsSince(from);
  }

  @Override
  public void release() {
    super.release();
    context.disown(this);
  }

  /** Returns null unless its latest recording was in a capture. */
  Capture.@Nullable Point captured() {
    return captured;
  }

  void setCaptured(Capture.Point where) {
    captured = where;
  }

  private void requireNotCaptured() {
    if (captured != null) {
      throw (captured.capture().hasEnded() ? CudaError.INVALID_VALUE : CudaError.CAPTURED_EVENT)
          .exception();
    }
  }

  private Marker timedPoint() {
    requireNotCaptured();
    CudaError.INVALID_HANDLE.unless((flags & DISABLE_TIMING) == 0);
    return CudaError.INVALID_HANDLE.ifNull(point);
  }
}
