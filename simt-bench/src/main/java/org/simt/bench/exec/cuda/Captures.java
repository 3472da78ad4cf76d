package org.simt.bench.exec.cuda;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The captures that are under way in a process, and the calls that they forbid. */
public final class Captures {
  private final List<Capture> active = new ArrayList<>();
  private long begun;

  /** Returns the capture that a stream is part of, or null. */
  public @Nullable Capture of(CudaStream stream) {
    for (Capture capture : active) {
      if (capture.fronts.containsKey(stream)) {
        return capture;
      }
    }
    return null;
  }

  /** Begins to capture into a graph, or into a new one for null. */
  public Capture begin(
      HostThread thread, CudaStream stream, Capture.Mode mode, @Nullable Graph graph) {
    CudaError.CAPTURE_UNSUPPORTED.unless(!stream.isLegacy());
    CudaError.ILLEGAL_STATE.unless(of(stream) == null);
    Capture capture = new Capture(thread, mode, stream, graph, ++begun);
    active.add(capture);
    return capture;
  }

  public Graph end(HostThread thread, CudaStream stream) {
    Capture capture = CudaError.ILLEGAL_STATE.ifNull(of(stream));
    capture.require(stream == capture.origin, CudaError.CAPTURE_UNMATCHED);
    try {
      capture.require(
          thread == capture.thread || capture.mode == Capture.Mode.RELAXED,
          CudaError.CAPTURE_WRONG_THREAD);
      CudaError.CAPTURE_INVALIDATED.unless(!capture.isInvalid());
      capture.require(capture.isJoined(), CudaError.CAPTURE_UNJOINED);
      return capture.graph();
    } finally {
      close(capture);
    }
  }

  /** Whether a stream is a legacy one whose work would have to follow work that is captured. */
  public boolean wouldFollowCapture(CudaStream stream) {
    return active.stream().anyMatch(capture -> blocks(capture, stream));
  }

  /** Refuses a wait for a whole context, in any mode. */
  public void requireNoneIn(CudaContext context) {
    refuse(
        capture -> capture.fronts.keySet().stream().anyMatch(each -> each.context() == context),
        CudaError.CAPTURE_UNSUPPORTED);
  }

  /** Refuses to use a stream other than by adding to its capture. */
  public void requireOutside(CudaStream stream) {
    refuse(capture -> capture.fronts.containsKey(stream), CudaError.CAPTURE_UNSUPPORTED);
    refuse(capture -> blocks(capture, stream), CudaError.CAPTURE_IMPLICIT);
  }

  /** Refuses a call that no graph would repeat, as far as the modes say so. */
  void requireNoneFor(HostThread thread) {
    Capture.Mode own = thread.captureMode();
    refuse(
        capture ->
            capture.thread == thread
                ? own != Capture.Mode.RELAXED && capture.mode != Capture.Mode.RELAXED
                : own == Capture.Mode.GLOBAL && capture.mode == Capture.Mode.GLOBAL,
        CudaError.CAPTURE_UNSUPPORTED);
  }

  /** Returns whether a capture has taken some work, so that the stream is not to do it. */
  boolean take(CudaStream stream, Work work) {
    if (active.isEmpty()) {
      return false;
    }
    refuse(capture -> blocks(capture, stream), CudaError.CAPTURE_IMPLICIT);
    Capture capture = of(stream);
    Capture.Point awaited = work instanceof CudaEvent.Wait wait ? wait.event().captured() : null;
    if (capture == null && awaited != null && !awaited.capture().hasEnded()) {
      capture = awaited.capture();
      capture.require(!stream.isLegacy(), CudaError.CAPTURE_IMPLICIT);
    }
    if (capture != null) {
      capture.add(stream, work);
    }
    return capture != null;
  }

  /** A node has been destroyed. */
  public void forget(GraphNode node) {
    active.forEach(capture -> capture.fronts.values().forEach(front -> front.remove(node)));
  }

  boolean builds(Graph graph) {
    return active.stream().anyMatch(capture -> capture.graph() == graph);
  }

  /** A stream has been destroyed. A capture that it began goes with it. */
  void forget(CudaStream stream) {
    Capture capture = of(stream);
    if (capture != null && capture.origin == stream) {
      capture.invalidate();
      close(capture);
    }
  }

  private void close(Capture capture) {
    active.remove(capture);
    capture.end();
  }

  private void refuse(Predicate<Capture> objects, CudaError error) {
    if (!active.isEmpty()) {
      List<Capture> objecting = active.stream().filter(objects).toList();
      objecting.forEach(Capture::invalidate);
      error.unless(objecting.isEmpty());
    }
  }

  private static boolean blocks(Capture capture, CudaStream legacy) {
    return legacy.isLegacy()
        && capture.fronts.keySet().stream()
            .anyMatch(each -> each.blocks() && each.context() == legacy.context());
  }
}
