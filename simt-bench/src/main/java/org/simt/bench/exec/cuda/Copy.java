package org.simt.bench.exec.cuda;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;
import org.simt.runtime.Backing;
import org.simt.runtime.Region;

/** A copy between any two kinds of memory. */
public record Copy(Rows from, Rows to, Box box, Direction direction) implements Work {
  /** The driver stages this much pageable memory without waiting for the stream. */
  private static final int STAGED_BYTES = 64 << 10;

  /** {@code cudaMemcpyKind}. An end that is said to be on a device must be known to CUDA. */
  public enum Direction {
    HOST_TO_HOST,
    HOST_TO_DEVICE,
    DEVICE_TO_HOST,
    DEVICE_TO_DEVICE,
    DEFAULT;

    public static Direction of(int kind) {
      CudaError.INVALID_COPY_DIRECTION.unless(kind >= 0 && kind < values().length);
      return values()[kind];
    }

    public static Direction of(boolean fromDevice, boolean toDevice) {
      return values()[(fromDevice ? 2 : 0) + (toDevice ? 1 : 0)];
    }

    public boolean isFromDevice() {
      return this == DEVICE_TO_HOST || this == DEVICE_TO_DEVICE;
    }

    public boolean isToDevice() {
      return this == HOST_TO_DEVICE || this == DEVICE_TO_DEVICE;
    }
  }

  /** The memory at one end. Its offsets count from the first row's start. */
  interface End extends Backing {
    /** Returns null for the program's own, pageable memory. */
    @Nullable Region region();

    boolean onHost();

    /** What the checker takes a box here to be. It cannot be told of the gaps between rows. */
    @Nullable Region checkedPart(Box box);
  }

  /** A copy of one row. */
  public static Copy of(long to, long from, long bytes, Direction direction) {
    return new Copy(Rows.at(from), Rows.at(to), Box.of(bytes), direction);
  }

  /** Does what {@code cudaMemcpy} does: it waits unless both ends are on GPUs alone. */
  public void run(Call call) {
    if (!box.isEmpty()) {
      CudaStream stream = call.stream(0);
      boolean waits = source(call.process()).onHost() || target(call.process()).onHost();
      stream.submit(this);
      if (waits) {
        stream.synchronize(call);
      }
    }
  }

  /** Does what {@code cudaMemcpyAsync} does: pageable memory is done with when it returns. */
  public void start(Call call, CudaStream stream) {
    if (!box.isEmpty()) {
      End source = source(call.process());
      End target = target(call.process());
      if (stream.isCapturing()) {
        stream.submit(this);
      } else if (source.region() == null && !target.onHost() && from.spanOf(box) <= STAGED_BYTES) {
        Backing staged = new Staged(call.at(from.address()).read((int) from.spanOf(box)));
        stream.submit(into -> enqueue(into, null, staged, target));
      } else {
        stream.submit(this);
        if (source.region() == null || target.region() == null) {
          stream.synchronize(call);
        }
      }
    }
  }

  /** Whether its source is pinned or managed memory, which {@link #start} does not stage. */
  public boolean readsHostMemoryLater(CudaProcess process) {
    End source = source(process);
    return source.onHost() && source.region() != null;
  }

  /** Refuses a copy that could not be queued now. */
  public void validate(CudaProcess process) {
    source(process);
    target(process);
  }

  @Override
  public void enqueue(CudaStream stream) {
    End source = source(stream.context().process());
    enqueue(stream, source.checkedPart(box), source, target(stream.context().process()));
  }

  private void enqueue(CudaStream stream, @Nullable Region route, Backing source, End target) {
    ByteBuffer piece = stream.context().process().piece();
    stream
        .queue()
        .copy(route, target.checkedPart(box), box.bytes(), () -> move(source, target, piece));
  }

  private End source(CudaProcess process) {
    End source = end(process, from, false);
    CudaError.INVALID_VALUE.unless(source.region() != null || !direction.isFromDevice());
    return source;
  }

  private End target(CudaProcess process) {
    End target = end(process, to, true);
    CudaError.INVALID_VALUE.unless(target.region() != null || !direction.isToDevice());
    return target;
  }

  private End end(CudaProcess process, Rows rows, boolean written) {
    CudaArray array = rows.array();
    return array == null ? Place.of(process, rows, box, written) : array.from(rows.address());
  }

  private void move(Backing source, Backing target, ByteBuffer piece) {
    boolean dense = from.spanOf(box) == box.bytes() && to.spanOf(box) == box.bytes();
    Box rows = dense ? Box.of(box.bytes()) : box;
    for (long slice = 0; slice < rows.depth(); slice++) {
      for (long row = 0; row < rows.height(); row++) {
        for (long done = 0; done < rows.widthBytes(); done += piece.capacity()) {
          piece.clear().limit((int) Math.min(piece.capacity(), rows.widthBytes() - done));
          source.read(from.offsetOf(row, slice) + done, piece);
          target.write(to.offsetOf(row, slice) + done, piece.flip());
        }
      }
    }
  }

  private record Staged(ByteBuffer bytes) implements Backing {
    @Override
    public void read(long offset, ByteBuffer target) {
      target.put(bytes.slice((int) offset, target.remaining()));
    }

    @Override
    public void write(long offset, ByteBuffer source) {
      bytes.slice((int) offset, source.remaining()).put(source);
    }
  }
}
