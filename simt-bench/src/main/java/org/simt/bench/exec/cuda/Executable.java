package org.simt.bench.exec.cuda;

import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.simt.runtime.system.Marker;

/** An instantiated graph. Its launches follow each other, and each costs the host one call. */
public final class Executable extends Handle implements Work {
  /**
   * Why an update was refused.
   *
   * @param result a {@code cudaGraphExecUpdateResult}
   * @param node the handle of the new graph's node at fault, or zero
   */
  public record Refusal(int result, long node) {}

  public static final int FREES_ON_LAUNCH = 1;

  private static final int TOPOLOGY_CHANGED = 2;
  private static final int TYPE_CHANGED = 3;
  private static final int PARAMETERS_CHANGED = 5;

  private final CudaProcess process;
  private final Graph origin;
  private final long flags;
  private final Schedule schedule;

  /** By the handles of the nodes that it was instantiated from, whatever updates it has had. */
  private final Map<Long, Schedule.Step> steps = new HashMap<>();

  private List<References> held = List.of();
  private @Nullable Marker lastLaunch;

  private Executable(CudaProcess process, Graph origin, Schedule schedule, long flags) {
    super(process);
    this.process = process;
    this.origin = origin;
    this.schedule = schedule;
    this.flags = flags;
    index(schedule);
    hold(schedule.shared);
  }

  public static Executable of(CudaProcess process, Graph graph, long flags) {
    Schedule schedule = new Schedule(graph);
    graph.countExecutables(1);
    return new Executable(process, graph, schedule, flags);
  }

  public long flags() {
    return flags;
  }

  /** Replaces the work of one node, for the launches from now on. */
  public void setWork(GraphNode node, Work work) {
    Schedule.Step step = stepOf(node);
    node.work(work.getClass());
    CudaError.NOT_SUPPORTED.unless(GraphMemory.of(work) == null);
    if (work instanceof Graph.Child child) {
      Schedule newer = new Schedule(child.graph());
      CudaError.GRAPH_UPDATE_FAILURE.unless(compare(step.inner.get(0), newer).isEmpty());
      take(step.inner.get(0), newer);
      newer.shared.addAll(held);
      hold(newer.shared);
    } else {
      CudaError.INVALID_VALUE.unless(mayReplace(step.work, work));
      step.work = work;
    }
  }

  /** Takes all the work of a graph of the same shape, or else none of it. */
  public Optional<Refusal> update(Graph graph) {
    Schedule newer = new Schedule(graph);
    Optional<Refusal> refusal = compare(schedule, newer);
    if (refusal.isEmpty()) {
      take(schedule, newer);
      hold(newer.shared);
    }
    return refusal;
  }

  public boolean isEnabled(GraphNode node) {
    return switchable(node).enabled;
  }

  public void setEnabled(GraphNode node, boolean enabled) {
    switchable(node).enabled = enabled;
  }

  @Override
  public void enqueue(CudaStream stream) {
    requireMemoryReady();
    if (lastLaunch != null) {
      stream.waitFor(lastLaunch);
    }
    process.driver().pace().inOneCall(() -> schedule.enqueue(stream));
    List<References> used = held;
    if (!used.isEmpty()) {
      used.forEach(each -> each.retain(1));
      stream.whenReached(() -> used.forEach(each -> each.release(1)));
    }
    lastLaunch = stream.tail();
  }

  /** Its launches go on. */
  @Override
  public void release() {
    super.release();
    origin.countExecutables(-1);
    hold(List.of());
  }

  private void index(Schedule some) {
    for (Schedule.Step step : some.steps) {
      steps.put(step.node, step);
      step.inner.forEach(this::index);
    }
  }

  private void hold(Collection<References> shared) {
    shared.forEach(each -> each.retain(1));
    held.forEach(each -> each.release(1));
    held = List.copyOf(shared);
  }

  private Schedule.Step stepOf(GraphNode node) {
    return CudaError.INVALID_VALUE.ifNull(steps.get(node.value()));
  }

  private Schedule.Step switchable(GraphNode node) {
    CudaError.INVALID_VALUE.unless(
        Set.of(NodeType.KERNEL, NodeType.COPY, NodeType.FILL).contains(node.type()));
    return stepOf(node);
  }

  /** Refuses a launch that would allocate what is allocated, or free what is not. */
  private void requireMemoryReady() {
    Set<GraphMemory> allocated = new HashSet<>();
    for (Schedule.Step step : schedule.steps) {
      if (step.work instanceof GraphMemory.Allocation each) {
        CudaError.INVALID_VALUE.unless(!each.memory().isLive() || (flags & FREES_ON_LAUNCH) != 0);
        allocated.add(each.memory());
      } else if (step.work instanceof GraphMemory.Free each) {
        CudaError.INVALID_VALUE.unless(each.memory().isLive() || allocated.contains(each.memory()));
      }
    }
  }

  private Optional<Refusal> compare(Schedule older, Schedule newer) {
    Optional<Refusal> refusal =
        older.steps.size() == newer.steps.size()
            ? Optional.empty()
            : Optional.of(new Refusal(TOPOLOGY_CHANGED, 0));
    for (int i = 0; refusal.isEmpty() && i < older.steps.size(); i++) {
      refusal = compare(older.steps.get(i), newer.steps.get(i));
    }
    return refusal;
  }

  private Optional<Refusal> compare(Schedule.Step older, Schedule.Step newer) {
    if (!older.after.equals(newer.after)) {
      return Optional.of(new Refusal(TOPOLOGY_CHANGED, newer.node));
    } else if (older.type != newer.type) {
      return Optional.of(new Refusal(TYPE_CHANGED, newer.node));
    } else if (!mayReplace(older.work, newer.work)) {
      return Optional.of(new Refusal(PARAMETERS_CHANGED, newer.node));
    }
    return IntStream.range(0, older.inner.size())
        .mapToObj(i -> compare(older.inner.get(i), newer.inner.get(i)))
        .flatMap(Optional::stream)
        .findFirst();
  }

  /**
   * A fill of several rows keeps its size, and each end of a copy stays on its side of the link.
   */
  private boolean mayReplace(Work older, Work newer) {
    if (older instanceof Fill was && newer instanceof Fill now) {
      return was.box().equals(now.box()) || (was.box().height() == 1 && now.box().height() == 1);
    } else if (older instanceof Conditional was && newer instanceof Conditional now) {
      return was.kind() == now.kind() && was.bodies().size() == now.bodies().size();
    } else if (older instanceof Copy was && newer instanceof Copy now) {
      return keepsSide(was.from(), was.direction().isFromDevice(), now.from())
          && keepsSide(was.to(), was.direction().isToDevice(), now.to());
    }
    return true;
  }

  /** Of an old end that has been freed since, only the direction that it had still tells. */
  private boolean keepsSide(Rows older, boolean wasOnDevice, Rows newer) {
    if (older.array() != null || newer.array() != null) {
      return older.array() != null && newer.array() != null;
    }
    CudaAllocation was = process.allocations().find(older.address());
    CudaAllocation now = process.allocations().find(newer.address());
    if (was == null) {
      return now != null || !wasOnDevice;
    }
    return (was.hostAddress() == 0) == (now != null && now.hostAddress() == 0);
  }

  private static void take(Schedule older, Schedule newer) {
    for (int i = 0; i < older.steps.size(); i++) {
      Schedule.Step step = older.steps.get(i);
      step.work = newer.steps.get(i).work;
      for (int k = 0; k < step.inner.size(); k++) {
        take(step.inner.get(k), newer.steps.get(i).inner.get(k));
      }
    }
    older.conditions = newer.conditions;
  }
}
