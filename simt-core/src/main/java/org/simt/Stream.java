package org.simt;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.simt.diagnostic.InvalidInputException;
import org.simt.diagnostic.KernelFaultException;
import org.simt.runtime.system.Device;
import org.simt.runtime.system.Prefetch;
import org.simt.runtime.system.Task;
import org.simt.runtime.system.Transfer;

/**
 * A queue of work for a GPU. What is in one stream runs in order; different streams overlap, unless
 * an {@link Event} orders them. The calls return at once, unless they say that they wait.
 *
 * <p>As with CUDA's default stream, {@link Launch#launch} and the copies of {@link DeviceArray}
 * come after all that is in the GPU's streams.
 *
 * <p>If a launch faults, the first call that waits for it throws {@link KernelFaultException}.
 */
public final class Stream {
  private final Gpu gpu;
  private final String name;
  private @Nullable Task last;

  Stream(Gpu gpu, String name) {
    this.gpu = gpu;
    this.name = name;
  }

  /** Queues a launch of one of this GPU's kernels, with arguments as for {@link Launch#launch}. */
  public QueuedLaunch launch(Launch launch, @Nullable Object... arguments) {
    if (launch.kernel.module().gpu() != gpu) {
      throw new InvalidInputException(
          launch.kernel.name() + " is loaded on another GPU than " + name + "; load it on each");
    }
    QueuedLaunch queued = new QueuedLaunch(launch, arguments, true);
    submit(queued.task());
    return queued;
  }

  /**
   * Queues a copy between arrays of the same length, in any memory of the machine: this GPU's, a
   * peer's, {@linkplain Gpu#pinned pinned} or unified.
   */
  public <A> void copy(DeviceArray<A> source, DeviceArray<A> target) {
    Region from = reach(source);
    Region to = reach(target);
    if (from.sizeBytes() != to.sizeBytes()) {
      throw new InvalidInputException(
          "cannot copy %s to %s; copy slices of the same length".formatted(source, target));
    }
    if (from.span().overlaps(to.span())) {
      throw new InvalidInputException("cannot copy between overlapping slices of " + source.name());
    }
    String label = source.name() + " to " + target.name();
    submit(Transfer.copy(gpu.device(), label, from.end(), to.end(), () -> from.copyTo(to)));
  }

  /** Copies from a Java array, and waits for that: the driver has to stage pageable memory. */
  public <A> void copy(A source, DeviceArray<A> target) {
    submit(HostAccess.WRITE.transfer(gpu, reach(target), target.writer(source)));
    synchronize();
  }

  /** Copies to a Java array, and waits for that. */
  public <A> void copy(DeviceArray<A> source, A target) {
    submit(HostAccess.READ.transfer(gpu, reach(source), source.reader(target)));
    synchronize();
  }

  /** Queues the move of a {@linkplain Gpu#unified unified} array's pages to this GPU. */
  public void prefetch(DeviceArray<?> array) {
    prefetch(array, gpu.device());
  }

  /** Queues the move of a unified array's pages to the host. */
  public void prefetchToHost(DeviceArray<?> array) {
    prefetch(array, null);
  }

  /** Returns an event that happens when all that is now in this stream has ended. */
  public Event record() {
    Task marker = Task.marker(gpu.device());
    submit(marker);
    return new Event(gpu, marker);
  }

  /** Makes all that is queued from now on wait for an event, of any GPU of the machine. */
  public void waitFor(Event event) {
    Task marker = Task.marker(gpu.device());
    marker.follow(event.taskOn(gpu.host()));
    submit(marker);
  }

  /** Waits for all that is in this stream. */
  public void synchronize() {
    gpu.requireOpen();
    gpu.host().await(last == null ? List.of() : List.of(last), null);
  }

  /** Returns what the timeline calls this stream. */
  public String name() {
    return name;
  }

  @Override
  public String toString() {
    return name;
  }

  private void prefetch(DeviceArray<?> array, @Nullable Device target) {
    Region region = reach(array);
    if (region.storage().placement() != Placement.UNIFIED) {
      throw new InvalidInputException(
          "cannot prefetch " + array.name() + ": only an array from Gpu.unified() migrates");
    }
    String label = array.name() + (target == null ? " to host" : " to GPU");
    submit(new Prefetch(gpu.device(), label, region.span(), target));
  }

  private Region reach(DeviceArray<?> array) {
    gpu.requireReach(array);
    return array.region();
  }

  private void submit(Task task) {
    gpu.requireOpen();
    if (last != null) {
      task.follow(last);
    }
    gpu.host().driver.submit(task, name);
    last = task;
  }
}
