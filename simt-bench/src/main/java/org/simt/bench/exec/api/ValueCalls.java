package org.simt.bench.exec.api;

import java.util.function.LongPredicate;
import org.simt.bench.exec.cuda.Call;
import org.simt.bench.exec.cuda.CudaError;
import org.simt.bench.exec.cuda.CudaStream;
import org.simt.bench.exec.cuda.StreamValue;

/** Streams that write a word of memory, or wait for one. */
final class ValueCalls {
  private static final int FLUSH = 1 << 30;

  private ValueCalls() {}

  @Serves("cuStreamWriteValue32*")
  static void write(Call call, CudaStream stream, long address, int value) {
    stream.submit(new StreamValue(address, Integer.BYTES).write(value));
  }

  @Serves("cuStreamWriteValue64*")
  static void writeWide(Call call, CudaStream stream, long address, long value) {
    stream.submit(new StreamValue(address, Long.BYTES).write(value));
  }

  /** Its "at least" is cyclic, so that a counter may wrap. */
  @Serves("cuStreamWaitValue32*")
  static void await(Call call, CudaStream stream, long address, int value, int flags) {
    LongPredicate test = test(value, flags, word -> (int) (word - value) >= 0);
    stream.submit(new StreamValue(address, Integer.BYTES).await(test));
  }

  @Serves("cuStreamWaitValue64*")
  static void awaitWide(Call call, CudaStream stream, long address, long value, int flags) {
    LongPredicate test = test(value, flags, word -> word - value >= 0);
    stream.submit(new StreamValue(address, Long.BYTES).await(test));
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
