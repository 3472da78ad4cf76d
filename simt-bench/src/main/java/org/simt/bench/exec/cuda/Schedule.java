package org.simt.bench.exec.cuda;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.simt.runtime.system.Marker;

/**
 * A graph's work as it was at one time, in an order in which it can be queued. Each chain of nodes
 * has a stream of its own, so that those which do not depend on each other overlap.
 */
final class Schedule implements Work {
  /** A node. The work of a child graph is a schedule too. */
  static final class Step {
    final long node;
    final NodeType type;

    /** The places in the schedule of the steps that it depends on. */
    final List<Integer> after;

    Work work;
    boolean enabled = true;

    Step(GraphNode node, List<Integer> after) {
      this.node = node.value();
      this.after = after;
      type = node.type();
      work = node.work() instanceof Graph.Child child ? new Schedule(child.graph()) : node.work();
    }
  }

  final List<Step> steps = new ArrayList<>();

  /** What it and its children need to last. It does not itself hold them. */
  final Set<References> shared = new HashSet<>();

  /** Refuses a graph with a cycle. */
  Schedule(Graph graph) {
    Map<GraphNode, Integer> places = new HashMap<>();
    for (GraphNode node : graph.inOrder().orElseThrow(CudaError.INVALID_VALUE::exception)) {
      Step step = new Step(node, node.dependencies.stream().map(places::get).toList());
      places.put(node, steps.size());
      steps.add(step);
      if (step.work instanceof Schedule child) {
        shared.addAll(child.shared);
      }
    }
    shared.addAll(graph.held());
  }

  /** A step, once it is in a stream. */
  private record Queued(CudaStream stream, Marker end) {}

  @Override
  public void enqueue(CudaStream stream) {
    List<Queued> queued = new ArrayList<>();
    Queued start = new Queued(stream, stream.queue().record());
    Map<CudaStream, Queued> lasts = new LinkedHashMap<>(Map.of(stream, start));
    try {
      for (Step step : steps) {
        List<Queued> after =
            step.after.isEmpty() ? List.of(start) : step.after.stream().map(queued::get).toList();
        CudaContext context =
            step.work instanceof KernelWork kernel ? kernel.function().context() : stream.context();
        CudaError.CONTEXT_IS_DESTROYED.unless(context.isActive());
        CudaStream chain =
            after.stream()
                .filter(each -> each.equals(lasts.get(each.stream)))
                .map(Queued::stream)
                .filter(each -> each.context() == context)
                .findFirst()
                .orElseGet(() -> branch(context, lasts.size()));
        after.stream()
            .filter(each -> each.stream != chain)
            .forEach(each -> chain.waitFor(each.end));
        if (step.enabled) {
          step.work.enqueue(chain);
        }
        Queued done = new Queued(chain, chain.tail());
        queued.add(done);
        lasts.put(chain, done);
      }
    } finally {
      lasts.remove(stream);
      lasts.values().forEach(each -> stream.waitFor(each.end));
    }
  }

  /** A stream that the program cannot name. It lasts for as long as it has work. */
  private static CudaStream branch(CudaContext context, int number) {
    CudaStream branch =
        new CudaStream(context, "graph branch " + number, CudaStream.NON_BLOCKING, 0);
    branch.release();
    return branch;
  }
}
