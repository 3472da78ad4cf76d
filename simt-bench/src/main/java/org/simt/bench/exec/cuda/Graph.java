package org.simt.bench.exec.cuda;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Work and the order between it, as a program builds or captures it. An {@link Executable} runs.
 */
public final class Graph extends Handle {
  /** The work of a node that only joins others. */
  public record Empty() implements Work {
    @Override
    public void enqueue(CudaStream stream) {}
  }

  /** The work of a node that stands for a whole graph. A node has its own clone of that. */
  public record Child(Graph graph) implements Work {
    @Override
    public void enqueue(CudaStream stream) {
      throw new IllegalStateException("an executable runs its own copy of a child graph");
    }
  }

  private static final int DEEPEST_NESTING = 256;

  private final CudaProcess process;
  private final Set<GraphNode> nodes = new LinkedHashSet<>();
  private final Map<Long, GraphNode> byOriginal = new HashMap<>();
  private final Map<References, Long> held = new HashMap<>();
  private final Set<GraphMemory> freed = new HashSet<>();
  private boolean hasMemoryNodes;

  /** Those that were made for it. They serve its own nodes, and those of the bodies in it. */
  private final List<Condition> conditions = new ArrayList<>();

  /** The graph with the conditional node whose body this is. */
  private @Nullable Graph outer;

  /** How many graphs it lies within. */
  private int depth;

  private int executables;

  public Graph(CudaProcess process) {
    super(process);
    this.process = process;
  }

  /** Returns them in the order in which they were added. */
  public List<GraphNode> nodes() {
    return List.copyOf(nodes);
  }

  public GraphNode add(Work work, Collection<GraphNode> dependencies) {
    CudaError.INVALID_VALUE.unless(
        nodes.containsAll(dependencies) && Set.copyOf(dependencies).size() == dependencies.size());
    CudaError.INVALID_VALUE.unless(outer == null || NodeType.of(work).orElseThrow().fitsBody());
    GraphMemory memory = GraphMemory.of(work);
    if (memory != null) {
      CudaError.NOT_SUPPORTED.unless(depth == 0);
      CudaError.INVALID_VALUE.unless(!(work instanceof GraphMemory.Free) || freed.add(memory));
      hasMemoryNodes = true;
      retain(memory.references(), 1);
    }
    GraphNode node = new GraphNode(process, this, adopt(work));
    nodes.add(node);
    dependencies.forEach(each -> link(each, node));
    return node;
  }

  public void add(Condition condition) {
    conditions.add(condition);
    retain(condition.references(), 1);
  }

  /** Makes the work of a conditional node, with empty bodies. {@link #dismiss} undoes this. */
  public Conditional newConditional(long handle, Conditional.Kind kind, int bodies) {
    Condition condition =
        Stream.iterate(this, Objects::nonNull, graph -> graph.outer)
            .flatMap(graph -> graph.conditions.stream())
            .filter(each -> each.address() == handle && !each.isTaken())
            .findAny()
            .orElseThrow(CudaError.INVALID_VALUE::exception);
    CudaError.NOT_SUPPORTED.unless(depth < DEEPEST_NESTING);
    condition.setTaken(true);
    return new Conditional(condition, kind, Stream.generate(this::newBody).limit(bodies).toList());
  }

  /** Returns the graphs that are part of a node's work. */
  public static List<Graph> within(Work work) {
    if (work instanceof Conditional conditional) {
      return conditional.bodies();
    }
    return work instanceof Child child ? List.of(child.graph) : List.of();
  }

  /** Releases what a node's work has of its own. */
  public static void dismiss(Work work) {
    within(work).forEach(Graph::release);
    if (work instanceof Conditional conditional) {
      conditional.condition().setTaken(false);
    }
  }

  public void remove(GraphNode node) {
    CudaError.NOT_SUPPORTED.unless(!hasMemoryNodes);
    node.dependencies.forEach(each -> each.dependents.remove(node));
    node.dependents.forEach(each -> each.dependencies.remove(node));
    nodes.remove(node);
    byOriginal.values().remove(node);
    node.release();
  }

  public void addEdge(GraphNode from, GraphNode to) {
    CudaError.INVALID_VALUE.unless(
        from != to
            && from.graph() == this
            && to.graph() == this
            && !to.dependencies.contains(from));
    link(from, to);
  }

  public void removeEdge(GraphNode from, GraphNode to) {
    CudaError.NOT_SUPPORTED.unless(!hasMemoryNodes);
    CudaError.INVALID_VALUE.unless(to.graph() == this && to.dependencies.remove(from));
    from.dependents.remove(to);
  }

  public boolean hasCycle() {
    return inOrder().isEmpty();
  }

  /** Does what {@code cudaGraphClone} does. */
  public Graph copy() {
    return copyAt(0);
  }

  /** Returns the node that was cloned from one of another graph. */
  public GraphNode cloneOf(GraphNode original) {
    return CudaError.INVALID_VALUE.ifNull(byOriginal.get(original.value()));
  }

  /** Holds some more references, which its clones and executables then hold too. */
  public void retain(References shared, long count) {
    shared.retain(count);
    held.merge(shared, count, Long::sum);
  }

  public void letGo(References shared, long count) {
    CudaError.INVALID_VALUE.unless(count > 0 && count <= held.getOrDefault(shared, 0L));
    held.merge(shared, -count, (had, more) -> had + more == 0 ? null : had + more);
    shared.release(count);
  }

  /** Does what {@code cudaGraphDestroy} does. A child goes only with its node. */
  public void destroy() {
    CudaError.INVALID_VALUE.unless(depth == 0);
    CudaError.ILLEGAL_STATE.unless(!process.captures().builds(this));
    release();
  }

  @Override
  public void release() {
    super.release();
    nodes.forEach(GraphNode::release);
    held.forEach(References::release);
  }

  /** Returns the nodes, each after all that it depends on, unless they form a cycle. */
  Optional<List<GraphNode>> inOrder() {
    Map<GraphNode, Integer> met = new HashMap<>();
    List<GraphNode> order = new ArrayList<>(nodes);
    order.removeIf(node -> !node.dependencies.isEmpty());
    for (int i = 0; i < order.size(); i++) {
      for (GraphNode next : order.get(i).dependents) {
        if (met.merge(next, 1, Integer::sum) == next.dependencies.size()) {
          order.add(next);
        }
      }
    }
    return order.size() == nodes.size() ? Optional.of(order) : Optional.empty();
  }

  List<Condition> conditions() {
    return conditions;
  }

  Set<References> held() {
    return held.keySet();
  }

  /**
   * Counts its executables. They would share its allocations and conditions, so with those it has
   * only one.
   */
  void countExecutables(int more) {
    CudaError.NOT_SUPPORTED.unless(isShareable() || more < 0 || executables == 0);
    executables += more;
  }

  /** Returns the work that a node of this graph keeps when it is given some. */
  Work adopt(Work work) {
    return work instanceof Child child ? new Child(child.graph.copyAt(depth + 1)) : work;
  }

  private boolean isShareable() {
    return !hasMemoryNodes
        && conditions.isEmpty()
        && nodes.stream().noneMatch(node -> node.type() == NodeType.CONDITIONAL);
  }

  private Graph newBody() {
    Graph body = new Graph(process);
    body.depth = depth + 1;
    body.outer = this;
    return body;
  }

  private Graph copyAt(int copyDepth) {
    CudaError.NOT_SUPPORTED.unless(isShareable() && copyDepth <= DEEPEST_NESTING);
    Graph copy = new Graph(process);
    copy.depth = copyDepth;
    for (GraphNode node : nodes) {
      GraphNode twin = copy.add(node.work(), List.of());
      twin.attributes().putAll(node.attributes());
      copy.byOriginal.put(node.value(), twin);
    }
    for (GraphNode node : nodes) {
      node.dependencies.forEach(each -> copy.cloneOf(node).dependencies.add(copy.cloneOf(each)));
      node.dependents.forEach(each -> copy.cloneOf(node).dependents.add(copy.cloneOf(each)));
    }
    held.forEach(copy::retain);
    return copy;
  }

  private static void link(GraphNode from, GraphNode to) {
    from.dependents.add(to);
    to.dependencies.add(from);
  }
}
