package org.simt;

import org.jspecify.annotations.Nullable;
import org.simt.diagnostic.InvalidInputException;
import org.simt.diagnostic.KernelFaultException;
import org.simt.runtime.Context;
import org.simt.runtime.Region;
import org.simt.runtime.WorkQueue;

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
  private final Context context;
  private final WorkQueue queue;

  Stream(Context context, String name) {
    this.context = context;
    queue = context.newStream(name);
  }

  /** Queues a launch of one of this GPU's kernels, with arguments as for {@link Launch#launch}. */
  public QueuedLaunch launch(Launch launch, @Nullable Object... arguments) {
    queue.requireLoaded(launch.shape().kernel());
    return new QueuedLaunch(queue.launch(launch.shape(), launch.options(), launch.pack(arguments)));
  }

  /**
   * Queues a copy between arrays of the same element type and length, in any memory of the machine:
   * this GPU's, a peer's, {@linkplain Gpu#pinned pinned} or unified. To copy bits between unlike
   * types, copy their {@link DeviceArray#asBytes} views.
   */
  public <A> void copy(DeviceArray<A> source, DeviceArray<A> target) {
    Region from = reach(source);
    Region to = reach(target);
    if (!source.elementType().equals(target.elementType())) {
      throw new InvalidInputException(
          "cannot copy the %s elements of %s to the %s elements of %s; convert them through a Java array, or copy the bits of their asBytes() views"
              .formatted(source.elementType(), source.name(), target.elementType(), target.name()));
    }
    if (from.sizeBytes() != to.sizeBytes()) {
      throw new InvalidInputException(
          "cannot copy %s to %s; copy slices of the same length".formatted(source, target));
    }
    queue.copy(from, to);
  }

  /** Copies from a Java array, and waits for that: the driver has to stage pageable memory. */
  public <A> void copy(A source, DeviceArray<A> target) {
    Region to = reach(target);
    queue.copy(target.writer(source), to);
  }

  /** Copies to a Java array, and waits for that. */
  public <A> void copy(DeviceArray<A> source, A target) {
    queue.copy(reach(source), source.reader(target));
  }

  /** Queues the move of a {@linkplain Gpu#unified unified} array's pages to this GPU. */
  public void prefetch(DeviceArray<?> array) {
    queue.prefetch(array.region());
  }

  /** Queues the move of a unified array's pages to the host. */
  public void prefetchToHost(DeviceArray<?> array) {
    queue.prefetchToHost(array.region());
  }

  /** Returns an event that happens when all that is now in this stream has ended. */
  public Event record() {
    return new Event(queue.record());
  }

  /** Makes all that is queued from now on wait for an event, of any GPU of the machine. */
  public void waitFor(Event event) {
    queue.waitFor(event.marker());
  }

  /** Waits for all that is in this stream. */
  public void synchronize() {
    queue.synchronize();
  }

  /** Returns what the timeline calls this stream. */
  public String name() {
    return queue.name();
  }

  @Override
  public String toString() {
    return queue.name();
  }

  private Region reach(DeviceArray<?> array) {
    context.requireReach(array.region());
    return array.region();
  }
}
