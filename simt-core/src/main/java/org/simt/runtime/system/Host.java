package org.simt.runtime.system;

import static java.util.stream.Collectors.joining;
import static org.simt.runtime.system.Picoseconds.NEVER;
import static org.simt.runtime.system.Picoseconds.ofMicroseconds;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.simt.config.GpuConfig;
import org.simt.config.parameter.Settings;
import org.simt.config.parameter.SystemParameters;
import org.simt.diagnostic.Finding;
import org.simt.diagnostic.InvalidInputException;
import org.simt.diagnostic.KernelFaultException;
import org.simt.execute.access.Strays;
import org.simt.memory.store.DeviceMemory;
import org.simt.memory.store.Span;

/** The host's side of a machine: its clock, its memory, and the tasks that it has not yet seen. */
public final class Host {
  private static final int MOST_TASKS_NAMED = 4;
  private static final String DEFAULT_STREAM = "default stream";

  final Agenda agenda = new Agenda();

  private final @Nullable Strays strays;
  private final DeviceMemory memory;
  private final UnifiedMemory unified;
  private final long submitTime;
  private final long synchronizeTime;
  private final long touchTime;
  private final List<Task> unseen = new ArrayList<>();
  private final List<KernelTask> watchers = new ArrayList<>();

  /** Launches that have faulted, and whose faults nobody has been told of. */
  private final List<KernelTask> faulted = new ArrayList<>();

  long time;
  private long submitted;
  private boolean simulating;
  private boolean inOneCall;
  private boolean inserting;

  /**
   * Starts a host with no GPUs.
   *
   * @param warnings null unless the machine runs a whole program, whose kernels may stray
   */
  public Host(Settings host, @Nullable Consumer<String> warnings) {
    long capacityBytes = host.get(SystemParameters.HOST_MEMORY_BYTES);
    memory =
        warnings == null ? new DeviceMemory(capacityBytes) : DeviceMemory.forProgram(capacityBytes);
    strays = warnings == null ? null : new Strays(warnings);
    unified = new UnifiedMemory(memory, host);
    submitTime = ofMicroseconds(host.get(SystemParameters.SUBMIT_US));
    synchronizeTime = ofMicroseconds(host.get(SystemParameters.SYNCHRONIZE_US));
    touchTime = ofMicroseconds(host.get(SystemParameters.TOUCH_US));
  }

  /** Adds a GPU, whose kernels print to {@code output}. */
  public Device attach(GpuConfig config, Settings gpu, Consumer<byte[]> output) {
    Device device = new Device(this, config, gpu, output);
    device.runtime().setStrays(strays);
    agenda.devices.add(device);
    return device;
  }

  public DeviceMemory memory() {
    return memory;
  }

  public UnifiedMemory unified() {
    return unified;
  }

  /** {@linkplain DeviceMemory#exchange Exchanges} mirrored pages, which may release a warp. */
  public int exchange() {
    int pages = memory.exchange();
    if (pages > 0) {
      agenda.changes.note();
    }
    return pages;
  }

  /** The host's clock. */
  public double seconds() {
    return Picoseconds.toSeconds(time);
  }

  public List<Entry> history() {
    return agenda.history();
  }

  public void keepHistory(int entries) {
    agenda.historyEntries = entries;
  }

  /** Whether the caller is an observer, a policy or another guest of a running simulation. */
  public boolean isSimulating() {
    return simulating;
  }

  /** Queues a task, which has been told what it {@linkplain Task#follow follows}. */
  public void submit(Task task, String stream) {
    requireHost();
    task.stream = stream;
    task.number = submitted++;
    if (inserting) {
      unseen.add(task);
      task.queue(agenda, agenda.now());
      return;
    }
    pairWithUnordered(task);
    unseen.add(task);
    time += task.takesTime() && !inOneCall ? submitTime : 0;
    task.queue(agenda, time);
  }

  /**
   * Queues a task as CUDA's default stream does: behind all that its GPU has been given. It also
   * follows the copies of other GPUs that involve a span.
   */
  public void submitBehindAll(Task task, Span span) {
    unseenOf(task.device, span).forEach(task::follow);
    submit(task, DEFAULT_STREAM);
  }

  /** {@linkplain #await Waits} for all that is queued on any GPU. */
  public void awaitAll() {
    await(List.copyOf(unseen));
  }

  /** {@linkplain #await Waits} for all that is queued on one GPU. */
  public void awaitAll(Device device) {
    await(unseenOf(device, Span.NONE));
  }

  /**
   * Blocks the host until some tasks have ended. If the simulation throws, all work is abandoned.
   *
   * @throws KernelFaultException if a launch that they follow has faulted, once for each fault
   */
  public void await(Collection<? extends Task> tasks) {
    block(tasks);
    throwFaults();
  }

  /** {@linkplain #await Waits} for a launch, but does not throw its own fault. */
  void awaitExcused(KernelTask launch) {
    block(List.of(launch));
    faulted.remove(launch);
    throwFaults();
  }

  /**
   * Lets the host read or write pinned memory at the present time, without waiting for anything.
   *
   * @throws InvalidInputException if that races with a copy
   */
  public void touchPinned(Span span, boolean writes, String name) {
    for (Task task : unseen) {
      if (conflicts(task, span, writes)) {
        throw new InvalidInputException(
            "the host %s %s, which races with the copy of %s in %s; wait for that stream, or for an event after the copy"
                .formatted(writes ? "writes" : "reads", name, task.label, task.stream));
      }
    }
    time += touchTime;
    simulate(() -> false, time);
    agenda.changes.note();
  }

  /** Blocks the host while it takes back the pages of unified memory that it touches. */
  public void touchUnified(Span span, String name, Device device) {
    UnifiedMemory.Migration moved = unified.touchFromHost(span, time);
    if (moved.faults() > 0) {
      agenda.record(
          new Entry(
              Entry.Kind.HOST_FAULTS,
              name,
              device.index(),
              "host",
              time,
              moved.end(),
              moved.bytes(),
              moved.faults(),
              null));
    }
    time = moved.end();
  }

  /** Drops every task that has not ended. */
  public void abandon() {
    agenda.abandon();
    time = Math.max(time, agenda.now());
    see(List.copyOf(unseen));
  }

  private void block(Collection<? extends Task> tasks) {
    requireHost();
    Set<Task> awaited = Task.withAncestors(tasks);
    for (Task task : tasks) {
      simulate(task::isOver, NEVER);
    }
    boolean tookTime = false;
    for (Task task : awaited) {
      time = Math.max(time, task.end);
      tookTime |= task.takesTime();
    }
    time += tookTime ? synchronizeTime : 0;
    see(unseen.stream().filter(awaited::contains).toList());
  }

  List<Task> unseen() {
    return Collections.unmodifiableList(unseen);
  }

  void inOneCall(Runnable queueing) {
    time += submitTime;
    inOneCall = true;
    try {
      queueing.run();
    } finally {
      inOneCall = false;
    }
  }

  void insert(Runnable queueing) {
    inserting = true;
    try {
      queueing.run();
    } finally {
      inserting = false;
    }
  }

  void simulate(BooleanSupplier done, long limit) {
    simulating = true;
    try {
      agenda.run(done, limit, this::describeQueued);
    } catch (RuntimeException | Error e) {
      abandon();
      throw e;
    } finally {
      simulating = false;
    }
  }

  private void see(List<Task> tasks) {
    tasks.forEach(Task::markSeen);
    unseen.removeIf(task -> task.seen);
    watchers.removeIf(task -> task.seen);
    for (Task task : tasks) {
      if (task instanceof KernelTask launch) {
        launch.settle();
        if (!launch.faults().isEmpty()) {
          faulted.add(launch);
        }
      }
    }
  }

  private void throwFaults() {
    if (!faulted.isEmpty()) {
      List<Finding> findings =
          faulted.stream().flatMap(launch -> launch.faults().stream()).distinct().toList();
      faulted.clear();
      throw new KernelFaultException(findings);
    }
  }

  /** The unseen tasks of a GPU, and the copies of any other that involve a span. */
  private List<Task> unseenOf(Device device, Span span) {
    List<Task> tasks = new ArrayList<>(unseen);
    tasks.removeIf(task -> task.device != device && !conflicts(task, span, true));
    return tasks;
  }

  /** Of two tasks that are both unseen, the later follows the earlier or is unordered with it. */
  private void pairWithUnordered(Task task) {
    if (task instanceof Transfer copy && !watchers.isEmpty()) {
      Set<Task> earlier = Task.withAncestors(List.of(copy));
      watchers.stream()
          .filter(kernel -> !earlier.contains(kernel))
          .forEach(kernel -> kernel.unorderedCopies.add(copy.forChecker()));
    } else if (task instanceof KernelTask kernel && kernel.watchesCopies()) {
      Set<Task> earlier = Task.withAncestors(List.of(kernel));
      for (Task other : unseen) {
        if (other instanceof Transfer copy && !earlier.contains(copy)) {
          kernel.unorderedCopies.add(copy.forChecker());
        }
      }
      watchers.add(kernel);
    }
  }

  private String describeQueued() {
    String queued =
        unseen.stream()
            .filter(task -> task.start == NEVER && !task.label.isEmpty())
            .limit(MOST_TASKS_NAMED)
            .map(task -> task.label + " in " + task.stream)
            .collect(joining(", "));
    return queued.isEmpty()
        ? ""
        : "\n  what is queued behind a kernel cannot release it: " + queued;
  }

  private void requireHost() {
    if (simulating) {
      throw new IllegalStateException(
          "an observer, a policy or a listener cannot queue work or wait for it");
    }
  }

  private static boolean conflicts(Task task, Span span, boolean writes) {
    return task instanceof Transfer copy && copy.conflictsWith(span, writes);
  }
}
