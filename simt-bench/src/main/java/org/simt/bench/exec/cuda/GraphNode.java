package org.simt.bench.exec.cuda;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.simt.bench.exec.channel.Pointer;

/** One piece of work in a graph, and its edges in the order in which they were added. */
public final class GraphNode extends Handle {
  final List<GraphNode> dependencies = new ArrayList<>();
  final List<GraphNode> dependents = new ArrayList<>();

  private final Graph graph;
  private final NodeType type;
  private final Map<Integer, ByteBuffer> attributes = new HashMap<>();
  private final Loan array;
  private Work work;

  GraphNode(CudaProcess process, Graph graph, Work work) {
    super(process);
    this.graph = graph;
    this.work = work;
    array = new Loan(process);
    type = NodeType.of(work).orElseThrow();
  }

  public Graph graph() {
    return graph;
  }

  public NodeType type() {
    return type;
  }

  public Work work() {
    return work;
  }

  /** Returns its work, which the caller needs to be of one kind. */
  public <T extends Work> T work(Class<T> kind) {
    CudaError.INVALID_VALUE.unless(kind.isInstance(work));
    return kind.cast(work);
  }

  /** Replaces its work with other work of the same type. */
  public void setWork(Work other) {
    work(other.getClass());
    CudaError.NOT_SUPPORTED.unless(GraphMemory.of(other) == null);
    Work old = work;
    work = graph.adopt(other);
    Graph.dismiss(old);
  }

  public List<GraphNode> dependencies() {
    return Collections.unmodifiableList(dependencies);
  }

  public List<GraphNode> dependents() {
    return Collections.unmodifiableList(dependents);
  }

  /** Returns the launch attributes that a kernel's node has been given, by their numbers. */
  public Map<Integer, ByteBuffer> attributes() {
    return attributes;
  }

  /** Returns where the program has pointers to a copy of the kernel's arguments. */
  public long arguments(Call call) {
    return Arguments.give(call, work(KernelWork.class), array);
  }

  /** Returns where the program has the handles of a conditional node's bodies. */
  public long bodies(Call call) {
    List<Graph> bodies = Graph.within(work);
    ByteBuffer handles = Pointer.buffer(bodies.size() * Long.BYTES);
    bodies.forEach(body -> handles.putLong(body.value()));
    return array.show(call, handles);
  }

  @Override
  public void release() {
    super.release();
    array.end();
    Graph.dismiss(work);
  }
}
