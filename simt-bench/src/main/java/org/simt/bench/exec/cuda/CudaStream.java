package org.simt.bench.exec.cuda;

import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.simt.runtime.WorkQueue;
import org.simt.runtime.system.Marker;

/**
 * A stream. Unless it is non-blocking, its work follows all that was in its context's legacy
 * stream, and the legacy stream's follows its own.
 */
public final class CudaStream extends Handle {
  public static final int NON_BLOCKING = 1;

  private final CudaContext context;
  private final WorkQueue queue;
  private final int flags;
  private final int priority;
  private final Loan loan;
  private final Map<Integer, ByteBuffer> attributes = new HashMap<>();

  /** Follows all that is in the queue, unless it is null. */
  private @Nullable Marker tail;

  /** The last tail of this stream that the legacy one waited for, and the reverse. */
  private @Nullable Marker followedByLegacy;

  private @Nullable Marker followedOfLegacy;
  private @Nullable Marker followedBarrier;

  private boolean destroyed;

  CudaStream(CudaContext context, String name, int flags, int priority) {
    super(context.process());
    this.context = context;
    this.flags = flags;
    this.priority = priority;
    loan = new Loan(context.process());
    queue = context.gpu().newStream(name);
    context.own(this);
  }

  public CudaContext context() {
    return context;
  }

  public int flags() {
    return flags;
  }

  public int priority() {
    return priority;
  }

  /** Returns the values of its attributes by their numbers. They are hints, and change nothing. */
  public Map<Integer, ByteBuffer> attributes() {
    return attributes;
  }

  public boolean isLegacy() {
    return context.isActive() && context.legacyStream() == this;
  }

  public boolean isCapturing() {
    return context.process().captures().of(this) != null;
  }

  /** Gives the program bytes that last until it asks this stream for others. */
  public long lend(Call call, ByteBuffer bytes) {
    return loan.show(call, bytes);
  }

  /** Queues some work, or adds it to the graph that is being captured. */
  public void submit(Work work) {
    if (!context.process().captures().take(this, work)) {
      context.process().simulation().makeRoom();
      work.enqueue(this);
    }
  }

  /** Returns the driver's stream, in which the caller is to queue work at once. */
  public WorkQueue queue() {
    order();
    tail = null;
    context.noteWork(this);
    return queue;
  }

  /** Makes all that is queued from now on wait for an event. */
  public void waitFor(Marker event) {
    queue().waitFor(event);
  }

  /** Returns what a wait for this stream waits for. */
  public Marker end() {
    context.process().captures().requireOutside(this);
    if (isLegacy()) {
      order();
    }
    return tail();
  }

  /** Waits for all that is in this stream. */
  public void synchronize(Call call) {
    call.await(List.of(end()));
  }

  /** Its work goes on. */
  @Override
  public void release() {
    super.release();
    context.disown(this);
    context.process().captures().forget(this);
    loan.end();
    destroyed = true;
  }

  /** Has something done within the simulation, once all that is in this stream has ended. */
  void whenReached(Runnable action) {
    queue()
        .hold(
            "",
            gate -> {
              action.run();
              gate.open();
            });
  }

  boolean isDestroyed() {
    return destroyed;
  }

  boolean isIdle() {
    return queue.isIdle();
  }

  Marker tail() {
    if (tail == null) {
      tail = queue.record();
    }
    return tail;
  }

  private void order() {
    Marker barrier = context.barrier();
    if (barrier != null && barrier != followedBarrier) {
      queue.waitFor(barrier);
      tail = null;
      followedBarrier = barrier;
    }
    if (isLegacy()) {
      for (CudaStream other : context.busyStreams()) {
        if (other != this && other.blocks() && other.followedByLegacy != other.tail()) {
          other.followedByLegacy = follow(other);
        }
      }
    } else if (blocks() && followedOfLegacy != context.legacyStream().tail()) {
      followedOfLegacy = follow(context.legacyStream());
    }
  }

  private Marker follow(CudaStream other) {
    queue.waitFor(other.tail());
    tail = null;
    return other.tail();
  }

  boolean blocks() {
    return (flags & NON_BLOCKING) == 0;
  }
}
