package org.simt.runtime;

import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.simt.diagnostic.InvalidInputException;
import org.simt.runtime.launch.LaunchOptions;
import org.simt.runtime.launch.LaunchShape;
import org.simt.runtime.launch.LoadedKernel;
import org.simt.runtime.system.Device;
import org.simt.runtime.system.Gate;
import org.simt.runtime.system.KernelTask;
import org.simt.runtime.system.Marker;
import org.simt.runtime.system.Prefetch;
import org.simt.runtime.system.Task;
import org.simt.runtime.system.Transfer;

/** A stream of one GPU. Its work runs in order, and calls return at once unless they say so. */
public final class WorkQueue {
  private final Context context;
  private final Device device;
  private final String name;
  private @Nullable Task last;

  WorkQueue(Context context, String name) {
    this.context = context;
    this.name = name;
    device = context.device();
  }

  public String name() {
    return name;
  }

  /** Queues a launch, with parameters as for {@link Context#launch}. */
  public KernelTask launch(LaunchShape shape, LaunchOptions options, byte[] parameters) {
    requireLoaded(shape.kernel());
    return submit(new KernelTask(device, shape, options, parameters, true));
  }

  /** Refuses a kernel of another GPU. */
  public void requireLoaded(LoadedKernel kernel) {
    context.requireLoaded(kernel.module(), kernel.name(), name);
  }

  /** Queues a copy of all of {@code source} to the start of {@code target}. */
  public void copy(Region source, Region target) {
    context.requireReach(source);
    context.requireReach(target);
    Region to = target.part(0, source.sizeBytes());
    if (source.span().overlaps(to.span())) {
      throw new InvalidInputException("cannot copy between overlapping slices of " + source.name());
    }
    String label = source.name() + " to " + to.name();
    submit(Transfer.copy(device, label, source.end(), to.end(), () -> source.copyTo(to)));
  }

  /** Copies from the client's memory, and waits for that: the driver has to stage it. */
  public void copy(Pageable source, Region target) {
    context.requireReach(target);
    submit(HostAccess.WRITE.transfer(device, target, () -> target.store(source)));
    synchronize();
  }

  /** Copies to the client's memory, and waits for that. */
  public void copy(Region source, Pageable target) {
    context.requireReach(source);
    submit(HostAccess.READ.transfer(device, source, () -> source.load(target)));
    synchronize();
  }

  /**
   * Queues a copy whose bytes {@code move} moves, within the simulation.
   *
   * @param source null for the client's own memory, as is {@code target}. A region gives the route,
   *     and what the checker takes to be copied: it may be an empty one, at the start of some rows
   */
  public void copy(@Nullable Region source, @Nullable Region target, long bytes, Runnable move) {
    String label = nameOf(source) + " to " + nameOf(target);
    submit(Transfer.copy(device, label, endOf(source), endOf(target), bytes, move));
  }

  /** Queues a fill that {@code write} does, as {@code move} does a copy. */
  public void fill(Region target, long bytes, Runnable write) {
    submit(Transfer.fill(device, target.name(), target.span(), bytes, write));
  }

  /** Queues a gate, which {@code reached} must open, at once or later. */
  public void hold(String label, Consumer<Gate> reached) {
    submit(new Gate(device, label, reached));
  }

  /** Queues the move of unified memory to this GPU. */
  public void prefetch(Region region) {
    prefetch(region, context);
  }

  /** Queues the move of unified memory to the host. */
  public void prefetchToHost(Region region) {
    prefetch(region, null);
  }

  /** Returns an event that happens when all that is now in this stream has ended. */
  public Marker record() {
    return submit(new Marker(device));
  }

  /** Makes all that is queued from now on wait for an event, of any GPU of the machine. */
  public void waitFor(Marker event) {
    Marker marker = new Marker(device);
    marker.waitFor(event);
    submit(marker);
  }

  /**
   * Waits for all that is in this stream, and throws the faults of the launches that it follows.
   */
  public void synchronize() {
    context.requireOpen();
    context.host().await(last == null ? List.of() : List.of(last));
  }

  /** Whether the host has waited for all of its work, so that nothing need follow it. */
  public boolean isIdle() {
    return last == null || last.isSeen();
  }

  /** Queues the move of unified memory to a GPU of the machine, or for null to the host. */
  public void prefetch(Region region, @Nullable Context target) {
    context.requireReach(region);
    if (region.placement() != Placement.UNIFIED) {
      throw new InvalidInputException(
          "cannot prefetch " + region.name() + ": only an array from Gpu.unified() migrates");
    }
    String label = region.name() + (target == null ? " to host" : " to GPU");
    submit(new Prefetch(device, label, region.span(), target == null ? null : target.device()));
  }

  private static String nameOf(@Nullable Region region) {
    return region == null ? "host" : region.name();
  }

  private static Transfer.End endOf(@Nullable Region region) {
    return region == null ? Transfer.End.PAGEABLE : region.end();
  }

  private <T extends Task> T submit(T task) {
    context.requireOpen();
    if (last != null) {
      task.follow(last);
    }
    context.host().submit(task, name);
    last = task;
    return task;
  }
}
