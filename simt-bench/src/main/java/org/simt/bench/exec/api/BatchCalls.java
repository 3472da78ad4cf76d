package org.simt.bench.exec.api;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;
import org.simt.bench.exec.channel.Pointer;
import org.simt.bench.exec.cuda.Box;
import org.simt.bench.exec.cuda.Call;
import org.simt.bench.exec.cuda.Copy;
import org.simt.bench.exec.cuda.CudaArray;
import org.simt.bench.exec.cuda.CudaError;
import org.simt.bench.exec.cuda.CudaStream;
import org.simt.bench.exec.cuda.Location;
import org.simt.bench.exec.cuda.Rows;

/**
 * Copies, prefetches and discards that are queued several at a time. A batch needs a stream that is
 * neither the legacy one nor being captured. What precedes an item that is refused stays queued.
 */
final class BatchCalls {
  private static final int COPY_ATTRIBUTES_BYTES = 24;
  private static final int DURING_CALL = 2;
  private static final int LAST_ACCESS_ORDER = 3;

  // cudaMemcpy3DBatchOp has two operands, an extent, an order and flags.
  private static final int OPERAND_BYTES = 40;
  private static final int EXTENT_AT = 2 * OPERAND_BYTES;
  private static final int ORDER_AT = EXTENT_AT + 24;
  private static final int VOLUME_BYTES = ORDER_AT + 8;
  private static final int POINTER_OPERAND = 1;
  private static final int ARRAY_OPERAND = 2;

  /** What to do with an item of a batch, given the number of the run that it is in. */
  private interface Item {
    void queue(long index, long run);
  }

  private BatchCalls() {}

  /** CUDA 12 also takes a place for the index of the copy that is refused. */
  @Serves({"cudaMemcpyBatchAsync@12", "cuMemcpyBatchAsync"})
  static void copy(
      Call call,
      Pointer targets,
      Pointer sources,
      Pointer sizes,
      long count,
      Pointer attributes,
      Pointer starts,
      long runs,
      long refused,
      CudaStream stream) {
    copy(call, targets, sources, sizes, count, attributes, starts, runs, stream);
  }

  @Serves({"cudaMemcpyBatchAsync@13", "cuMemcpyBatchAsync_v2"})
  static void copy(
      Call call,
      Pointer targets,
      Pointer sources,
      Pointer sizes,
      long count,
      Pointer attributes,
      Pointer starts,
      long runs,
      CudaStream stream) {
    requireBatch(stream, count, 0);
    forEachInRuns(
        count,
        starts,
        runs,
        (i, run) -> {
          Copy copy =
              Copy.of(word(targets, i), word(sources, i), word(sizes, i), Copy.Direction.DEFAULT);
          start(call, copy, attributes.plus(run * COPY_ATTRIBUTES_BYTES).getInt(), stream);
        });
  }

  @Serves({"cudaMemcpy3DBatchAsync@12", "cuMemcpy3DBatchAsync"})
  static void copyVolumes(
      Call call, long count, Pointer volumes, long refused, long flags, CudaStream stream) {
    copyVolumes(call, count, volumes, flags, stream);
  }

  @Serves({"cudaMemcpy3DBatchAsync@13", "cuMemcpy3DBatchAsync_v2"})
  static void copyVolumes(Call call, long count, Pointer volumes, long flags, CudaStream stream) {
    requireBatch(stream, count, flags);
    for (long i = 0; i < count; i++) {
      ByteBuffer struct = volumes.plus(i * VOLUME_BYTES).read(VOLUME_BYTES);
      CudaArray source = arrayOf(call, struct, 0);
      CudaArray target = arrayOf(call, struct, OPERAND_BYTES);
      int unit = CopyStructs.unitBytes(source, target);
      Box size = CopyStructs.box(struct, EXTENT_AT);
      Box box = new Box(CopyStructs.bytes(size.widthBytes(), unit), size.height(), size.depth());
      Rows from = operand(struct, 0, source, unit, box);
      Rows to = operand(struct, OPERAND_BYTES, target, unit, box);
      start(call, new Copy(from, to, box, Copy.Direction.DEFAULT), struct.getInt(ORDER_AT), stream);
    }
  }

  /** Memory that has been discarded may hold anything, so it may also keep what it had. */
  @Serves({
    "cudaMemPrefetchBatchAsync",
    "cuMemPrefetchBatchAsync",
    "cudaMemDiscardAndPrefetchBatchAsync",
    "cuMemDiscardAndPrefetchBatchAsync"
  })
  static void prefetch(
      Call call,
      Pointer ranges,
      Pointer sizes,
      long count,
      Pointer places,
      Pointer starts,
      long runs,
      long flags,
      CudaStream stream) {
    requireBatch(stream, count, flags);
    forEachInRuns(
        count,
        starts,
        runs,
        (i, run) ->
            ManagedCalls.prefetch(
                call, word(ranges, i), word(sizes, i), Location.of(word(places, run)), 0, stream));
  }

  @Serves({"cudaMemDiscardBatchAsync", "cuMemDiscardBatchAsync"})
  static void discard(
      Call call, Pointer ranges, Pointer sizes, long count, long flags, CudaStream stream) {
    requireBatch(stream, count, flags);
    for (long i = 0; i < count; i++) {
      ManagedCalls.managed(call, word(ranges, i), word(sizes, i));
    }
  }

  private static void requireBatch(CudaStream stream, long count, long flags) {
    CudaError.INVALID_VALUE.unless(count > 0 && flags == 0 && !stream.isLegacy());
    CudaError.CAPTURE_UNSUPPORTED.unless(!stream.isCapturing());
  }

  /** The items of a run share their attributes. The first run starts with the first item. */
  private static void forEachInRuns(long count, Pointer starts, long runs, Item item) {
    CudaError.INVALID_VALUE.unless(runs > 0 && runs <= count && word(starts, 0) == 0);
    for (long run = 0; run < runs; run++) {
      long start = word(starts, run);
      long end = run + 1 < runs ? word(starts, run + 1) : count;
      CudaError.INVALID_VALUE.unless(start < end && end <= count);
      for (long i = start; i < end; i++) {
        item.queue(i, run);
      }
    }
  }

  private static @Nullable CudaArray arrayOf(Call call, ByteBuffer struct, int at) {
    return struct.getInt(at) != ARRAY_OPERAND
        ? null
        : CudaError.INVALID_VALUE.ifNull(
            call.process().handles().find(CudaArray.class, struct.getLong(at + 8)));
  }

  /**
   * A kind; then an array and a position, or an address and the sizes of a row and of a slice,
   * which are tight if zero.
   */
  private static Rows operand(
      ByteBuffer struct, int at, @Nullable CudaArray array, int unitBytes, Box box) {
    long across = CopyStructs.bytes(struct.getLong(at + 16), unitBytes);
    if (array != null) {
      return array.window(across, struct.getLong(at + 24), struct.getLong(at + 32), box);
    }
    long pitch = across == 0 ? box.widthBytes() : across;
    long height = struct.getLong(at + 24) == 0 ? box.height() : struct.getLong(at + 24);
    CudaError.INVALID_VALUE.unless(
        struct.getInt(at) == POINTER_OPERAND
            && pitch >= box.widthBytes()
            && height >= box.height());
    return new Rows(struct.getLong(at + 8), pitch, pitch * height);
  }

  /** The order is a {@code cudaMemcpySrcAccessOrder}. */
  private static void start(Call call, Copy copy, int accessOrder, CudaStream stream) {
    CudaError.INVALID_VALUE.unless(
        accessOrder >= 1 && accessOrder <= LAST_ACCESS_ORDER && !copy.box().isEmpty());
    copy.start(call, stream);
    if (accessOrder == DURING_CALL && copy.readsHostMemoryLater(call.process())) {
      stream.synchronize(call);
    }
  }

  private static long word(Pointer array, long index) {
    return array.plus(index * Long.BYTES).getLong();
  }
}
