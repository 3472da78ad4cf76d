package org.simt.bench.exec.api;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import org.simt.bench.exec.channel.Pointer;
import org.simt.bench.exec.cuda.Call;
import org.simt.bench.exec.cuda.CudaError;
import org.simt.bench.exec.cuda.CudaStream;
import org.simt.bench.exec.cuda.Graph;
import org.simt.bench.exec.cuda.StreamValue;
import org.simt.bench.exec.cuda.Work;

/** Streams that write a word of memory, or wait for one. */
final class ValueCalls {
  private static final int FLUSH = 1 << 30;
  private static final int MOST_STEPS = 256;
  private static final int STEP_BYTES = 48;

  private ValueCalls() {}

  @Serves("cuStreamWriteValue32*")
  static void write(Call call, CudaStream stream, long address, int value) {
    stream.submit(new StreamValue(address, Integer.BYTES).write(value));
  }

  @Serves("cuStreamWriteValue64*")
  static void writeWide(Call call, CudaStream stream, long address, long value) {
    stream.submit(new StreamValue(address, Long.BYTES).write(value));
  }

  @Serves("cuStreamWaitValue32*")
  static void await(Call call, CudaStream stream, long address, int value, int flags) {
    stream.submit(awaiting(address, value, flags));
  }

  @Serves("cuStreamWaitValue64*")
  static void awaitWide(Call call, CudaStream stream, long address, long value, int flags) {
    stream.submit(awaitingWide(address, value, flags));
  }

  /** It queues nothing unless it knows every step. A capture makes one node of them. */
  @Serves("cuStreamBatchMemOp*")
  static void batch(Call call, CudaStream stream, int count, Pointer structs, int flags) {
    CudaError.INVALID_VALUE.unless(flags == 0 && count >= 0 && count <= MOST_STEPS);
    List<Work> steps =
        IntStream.range(0, count)
            .mapToObj(i -> step(structs.plus((long) i * STEP_BYTES).read(STEP_BYTES)))
            .toList();
    StreamValue.Operation all = into -> steps.forEach(step -> step.enqueue(into));
    stream.submit(all);
  }

  /** A {@code CUstreamBatchMemOpType}, an address, a value and flags. Every step is a barrier. */
  private static Work step(ByteBuffer struct) {
    long address = struct.getLong(8);
    return switch (struct.getInt(0)) {
      case 1 -> awaiting(address, struct.getInt(16), struct.getInt(24));
      case 2 -> new StreamValue(address, Integer.BYTES).write(struct.getInt(16));
      case 4 -> awaitingWide(address, struct.getLong(16), struct.getInt(24));
      case 5 -> new StreamValue(address, Long.BYTES).write(struct.getLong(16));
      case 3, 6 -> new Graph.Empty();
      default -> throw CudaError.INVALID_VALUE.exception();
    };
  }

  /** Its "at least" is cyclic, so that a counter may wrap. */
  private static Work awaiting(long address, int value, int flags) {
    LongPredicate test = test(value, flags, word -> (int) (word - value) >= 0);
    return new StreamValue(address, Integer.BYTES).await(test);
  }

  private static Work awaitingWide(long address, long value, int flags) {
    return new StreamValue(address, Long.BYTES)
        .await(test(value, flags, word -> word - value >= 0));
  }

  /** The numbers are those of {@code CUstreamWaitValue_flags}. */
  private static LongPredicate test(long value, int flags, LongPredicate atLeast) {
    return switch (flags & ~FLUSH) {
      case 0 -> atLeast;
      case 1 -> word -> word == value;
      case 2 -> word -> (word & value) != 0;
      case 3 -> word -> ~(word | value) != 0;
      default -> throw CudaError.INVALID_VALUE.exception();
    };
  }
}
