package org.simt.bench.exec.cuda;

import java.util.EnumMap;
import java.util.Map;
import org.simt.config.parameter.DeviceParameters;
import org.simt.config.parameter.Settings;
import org.simt.runtime.Context;
import org.simt.runtime.system.DeviceAttribute;

/** A context's {@code cudaLimit}s, which are rounded and refused as an H100 does it. */
public final class Limits implements Resource {
  /** In the order of their numbers. Only the heap and the pending launches change a run. */
  public enum Limit {
    STACK,
    PRINTF_BUFFER,
    HEAP,
    SYNC_DEPTH,
    PENDING_LAUNCHES,
    L2_FETCH,
    PERSISTING_L2,
    SHARED_MEMORY;

    public static Limit of(int number) {
      CudaError.INVALID_VALUE.unless(number >= 0 && number < values().length);
      CudaError.UNSUPPORTED_LIMIT.unless(values()[number] != SYNC_DEPTH);
      return values()[number];
    }
  }

  private static final int PRINTF_BYTES_PER_WARP = 1024;
  private static final int PERSISTING_STEPS = 10;
  private static final int PERSISTING_STEPS_AT_FIRST = 3;

  private final CudaContext context;
  private final Map<Limit, Long> values = new EnumMap<>(Limit.class);
  private final long earlierHeapCalls;
  private final long earlierPrints;
  private final long mostPersistingBytes;
  private final Map<Limit, Long> atFirst;

  Limits(CudaContext context) {
    this.context = context;
    Context gpu = context.gpu();
    earlierHeapCalls = gpu.heapCalls();
    earlierPrints = context.process().output().prints();
    mostPersistingBytes = context.attribute(DeviceAttribute.MAX_PERSISTING_L2_CACHE_SIZE);
    Settings settings = context.process().session().settings();
    long warps =
        (long) settings.get(DeviceParameters.SM_COUNT) * settings.get(DeviceParameters.MAX_WARPS);
    values.put(Limit.STACK, 1024L);
    values.put(Limit.PRINTF_BUFFER, warps * PRINTF_BYTES_PER_WARP);
    values.put(Limit.HEAP, gpu.heapBytes());
    values.put(Limit.PENDING_LAUNCHES, (long) settings.get(DeviceParameters.PENDING_LAUNCHES));
    values.put(Limit.L2_FETCH, 64L);
    values.put(
        Limit.PERSISTING_L2, mostPersistingBytes / PERSISTING_STEPS * PERSISTING_STEPS_AT_FIRST);
    values.put(
        Limit.SHARED_MEMORY,
        (long) context.attribute(DeviceAttribute.MAX_SHARED_MEMORY_PER_BLOCK_OPTIN));
    atFirst = Map.copyOf(values);
  }

  public long get(Limit limit) {
    return CudaError.UNSUPPORTED_LIMIT.ifNull(values.get(limit));
  }

  /** Changes a limit, once the work that was queued under the old one has ended. */
  public void set(Call call, Limit limit, long wanted) {
    call.await(context.allWork());
    Context gpu = context.gpu();
    long value =
        switch (limit) {
          case STACK -> fitted(wanted, 0, 512 << 10, 16);
          case PRINTF_BUFFER -> {
            CudaError.INVALID_VALUE.unless(context.process().output().prints() == earlierPrints);
            yield fitted(wanted, 512 << 10, gpu.capacityBytes(), 256);
          }
          case HEAP -> {
            CudaError.INVALID_VALUE.unless(gpu.heapCalls() == earlierHeapCalls);
            yield fitted(wanted, 4 << 20, gpu.capacityBytes(), 64 << 10);
          }
          case PENDING_LAUNCHES -> fitted(wanted, 32, Integer.MAX_VALUE / 2, 1);
          case L2_FETCH -> fitted(wanted, 0, 128, 1);
          case PERSISTING_L2 -> {
            CudaError.UNSUPPORTED_LIMIT.unless(mostPersistingBytes > 0);
            yield fitted(wanted, 0, mostPersistingBytes, mostPersistingBytes / PERSISTING_STEPS);
          }
          case SYNC_DEPTH, SHARED_MEMORY -> throw CudaError.UNSUPPORTED_LIMIT.exception();
        };
    change(limit, value);
  }

  /** The contexts of a GPU share its heap and its pending launches. */
  @Override
  public void release() {
    atFirst.forEach(this::change);
  }

  private void change(Limit limit, long value) {
    boolean differs = get(limit) != value;
    values.put(limit, value);
    if (differs && limit == Limit.HEAP) {
      context.gpu().setHeapBytes(value);
    } else if (differs && limit == Limit.PENDING_LAUNCHES) {
      context.gpu().setPendingLaunches((int) value);
    }
  }

  private static long fitted(long wanted, long least, long most, long unit) {
    CudaError.INVALID_VALUE.unless(wanted >= 0 && wanted <= most);
    return Math.max(least, (wanted + unit - 1) / unit * unit);
  }
}
