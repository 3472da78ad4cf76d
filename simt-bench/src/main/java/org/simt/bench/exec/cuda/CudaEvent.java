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

  /** Records an event anew. */
  public record Recording(CudaEvent event) implements Work {
    @Override
    public void enqueue(CudaStream stream) {
      stream.context().process().simulation().spendOnCall();
      event.point = stream.queue().record();
    }
  }

  /** Holds a stream back until the event's latest recording, if it has one. */
  public record Wait(CudaEvent event) implements Work {
    @Override
    public void enqueue(CudaStream stream) {
      event.points().forEach(point -> stream.queue().waitFor(point));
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

  private Marker timedPoint() {
    CudaError.INVALID_HANDLE.unless((flags & DISABLE_TIMING) == 0);
    return CudaError.INVALID_HANDLE.ifNull(point);
  }
}
