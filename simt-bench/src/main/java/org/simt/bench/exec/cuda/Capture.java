package org.simt.bench.exec.cuda;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One capture: the graph that it builds, and the nodes that each of its streams has got to. */
public final class Capture {
  /** {@code cudaStreamCaptureMode}: whose calls are refused if they might wait for the capture. */
  public enum Mode {
    GLOBAL,
    THREAD_LOCAL,
    RELAXED;

    public static Mode of(int number) {
      CudaError.INVALID_VALUE.unless(number >= 0 && number < values().length);
      return values()[number];
    }

    public int number() {
      return List.of(values()).indexOf(this);
    }
  }

  /** Where in a capture an event was recorded. */
  record Point(Capture capture, List<GraphNode> nodes) {}

  final HostThread thread;
  final Mode mode;
  final CudaStream origin;
  final Map<CudaStream, Set<GraphNode>> fronts = new HashMap<>();

  private final Graph graph;
  private final boolean ownsGraph;
  private final long id;
  private boolean invalid;
  private boolean ended;

  /** Starts to build a graph of the program's, or a new one for null. */
  Capture(HostThread thread, Mode mode, CudaStream origin, @Nullable Graph given, long id) {
    this.thread = thread;
    this.mode = mode;
    this.origin = origin;
    this.id = id;
    ownsGraph = given == null;
    graph = given == null ? new Graph(thread.process()) : given;
    front(origin);
  }

  public Graph graph() {
    return graph;
  }

  public long id() {
    return id;
  }

  /** Whether a mistake has spoilt it, so that it can only be ended. */
  public boolean isInvalid() {
    return invalid;
  }

  public void invalidate() {
    invalid = true;
  }

  /** Returns the nodes that a stream's next one depends on, and makes it one of this capture's. */
  public Set<GraphNode> front(CudaStream stream) {
    return fronts.computeIfAbsent(stream, key -> new LinkedHashSet<>());
  }

  /** Ends the call with an error, and spoils the capture, unless something is so. */
  public void require(boolean fine, CudaError error) {
    invalid |= !fine;
    error.unless(fine);
  }

  /** An event only marks and joins fronts, unless it is said to be external. */
  void add(CudaStream stream, Work work) {
    CudaError.CAPTURE_INVALIDATED.unless(!invalid);
    Set<GraphNode> front = front(stream);
    if (work instanceof CudaEvent.Recording recording) {
      recording.event().setCaptured(new Point(this, List.copyOf(front)));
    } else if (work instanceof CudaEvent.Wait wait) {
      front.addAll(nodesOf(wait.event()));
    } else {
      Work kept = work instanceof CudaEvent.External external ? external.work() : work;
      require(NodeType.of(kept).isPresent(), CudaError.CAPTURE_UNSUPPORTED);
      GraphNode node = graph.add(kept, front);
      front.clear();
      front.add(node);
    }
  }

  boolean hasEnded() {
    return ended;
  }

  /** Ends it, and gives up a graph of its own if it has been spoilt. */
  void end() {
    ended = true;
    fronts.clear();
    if (invalid && ownsGraph) {
      graph.release();
    }
  }

  /** Whether its first stream follows all the work of the others. */
  boolean isJoined() {
    Set<GraphNode> followed = new HashSet<>();
    for (Deque<GraphNode> rest = new ArrayDeque<>(front(origin)); !rest.isEmpty(); ) {
      GraphNode node = rest.pop();
      if (followed.add(node)) {
        rest.addAll(node.dependencies);
      }
    }
    return fronts.values().stream().allMatch(followed::containsAll);
  }

  private List<GraphNode> nodesOf(CudaEvent event) {
    Point point = event.captured();
    if (point == null) {
      require(event.points().isEmpty(), CudaError.CAPTURE_ISOLATION);
      return List.of();
    }
    require(!point.capture.ended, CudaError.INVALID_VALUE);
    point.capture.invalid |= point.capture != this;
    require(point.capture == this, CudaError.CAPTURE_MERGE);
    return point.nodes;
  }
}
