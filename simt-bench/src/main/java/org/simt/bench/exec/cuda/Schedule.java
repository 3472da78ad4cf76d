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
  /** A node. */
  static final class Step {
    final long node;
    final NodeType type;

    /** The places in the schedule of the steps that it depends on. */
    final List<Integer> after;

    /** Its child graph, or its bodies. These run, and not the graphs that its work names. */
    final List<Schedule> inner;

    Work work;
    boolean enabled = true;

    Step(GraphNode node, List<Integer> after) {
      this.node = node.value();
      this.after = after;
      type = node.type();
      work = node.work();
      inner = Graph.within(work).stream().map(Schedule::new).toList();
    }

    private Step(Step original) {
      node = original.node;
      after = original.after;
      type = original.type;
      work = original.work;
      enabled = original.enabled;
      inner = original.innerAsNow();
    }

    private void enqueue(CudaStream stream) {
      if (work instanceof Conditional conditional) {
        conditional.enqueue(stream, innerAsNow());
      } else {
        (inner.isEmpty() ? work : inner.get(0)).enqueue(stream);
      }
    }

    /** A body is queued late, and an update is not to reach a launch that came before it. */
    private List<Schedule> innerAsNow() {
      return inner.stream().map(Schedule::new).toList();
    }
  }

  final List<Step> steps = new ArrayList<>();

  /** What it and its children need to last. It does not itself hold them. */
  final Set<References> shared = new HashSet<>();

  List<Condition> conditions;

  /** Refuses a graph with a cycle, or with a condition that no node has. */
  Schedule(Graph graph) {
    conditions = List.copyOf(graph.conditions());
    CudaError.INVALID_VALUE.unless(conditions.stream().allMatch(Condition::isTaken));
    Map<GraphNode, Integer> places = new HashMap<>();
    for (GraphNode node : graph.inOrder().orElseThrow(CudaError.INVALID_VALUE::exception)) {
      Step step = new Step(node, node.dependencies.stream().map(places::get).toList());
      places.put(node, steps.size());
      steps.add(step);
      step.inner.forEach(each -> shared.addAll(each.shared));
    }
    shared.addAll(graph.held());
  }

  private Schedule(Schedule original) {
    conditions = original.conditions;
    original.steps.forEach(step -> steps.add(new Step(step)));
  }

  /** A step, once it is in a stream. */
  private record Queued(CudaStream stream, Marker end) {}

  @Override
  public void enqueue(CudaStream stream) {
    conditions.forEach(each -> each.start(stream));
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
                .orElseGet(() -> context.hiddenStream("graph branch " + lasts.size()));
        after.stream()
            .filter(each -> each.stream != chain)
            .forEach(each -> chain.waitFor(each.end));
        if (step.enabled) {
          step.enqueue(chain);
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
}
