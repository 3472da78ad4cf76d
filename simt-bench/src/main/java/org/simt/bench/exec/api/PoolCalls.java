package org.simt.bench.exec.api;

import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import org.simt.bench.exec.channel.Pointer;
import org.simt.bench.exec.cuda.Call;
import org.simt.bench.exec.cuda.CudaAllocation;
import org.simt.bench.exec.cuda.CudaError;
import org.simt.bench.exec.cuda.CudaPool;
import org.simt.bench.exec.cuda.CudaStream;
import org.simt.bench.exec.cuda.Gauge;
import org.simt.bench.exec.cuda.GraphMemory;
import org.simt.bench.exec.cuda.GraphPool;
import org.simt.bench.exec.cuda.Lender;
import org.simt.bench.exec.cuda.Location;
import org.simt.bench.exec.cuda.Pools;
import org.simt.bench.exec.cuda.Work;

/** Allocation in a stream's order, and the pools that it draws on. */
final class PoolCalls {
  // cudaMemPoolAttr, after the three reuse policies.
  private static final int THRESHOLD = 4;
  private static final int RESERVED = 5;
  private static final int MOST_RESERVED = 6;
  private static final int USED = 7;
  private static final int MOST_USED = 8;

  private static final int ACCESS_BYTES = 12;
  private static final int READ = 1;
  private static final int READ_AND_WRITE = 3;

  private PoolCalls() {}

  @Serves({"cudaMallocAsync", "cuMemAllocAsync"})
  static void allocate(Call call, Pointer address, long bytes, CudaStream stream) {
    CudaPool pool = call.process().pools().current(onDevice(call, stream.context().device()));
    allocate(call, address, bytes, pool, stream);
  }

  @Serves({"cudaMallocFromPoolAsync", "cuMemAllocFromPoolAsync"})
  static void allocate(Call call, Pointer address, long bytes, CudaPool pool, CudaStream stream) {
    address.putLong(0);
    if (bytes != 0 && stream.isCapturing()) {
      GraphMemory memory = new GraphMemory(call.process(), pool.use(), bytes);
      Work allocation = new GraphMemory.Allocation(memory);
      try {
        stream.submit(allocation);
      } finally {
        GraphMemory.discardIfUnused(allocation);
      }
      address.putLong(memory.address());
    } else if (bytes != 0) {
      stream.submit(into -> call.requireNoCapture());
      address.putLong(pool.allocate(call, stream, bytes));
    }
  }

  @Serves({"cudaFreeAsync", "cuMemFreeAsync"})
  static void free(Call call, long address, CudaStream stream) {
    if (address == 0) {
      return;
    }
    CudaAllocation allocation =
        CudaError.INVALID_VALUE.ifNull(call.process().allocations().startingAt(address));
    Lender lender = allocation.lender();
    if (lender != null) {
      lender.takeBack(allocation, stream);
    } else {
      CudaError.NOT_SUPPORTED.unless(allocation.kind() != CudaAllocation.Kind.MANAGED);
      CudaError.INVALID_VALUE.unless(allocation.kind() == CudaAllocation.Kind.DEVICE);
      Pools.Use use = onDevice(call, allocation.context().device());
      call.process().pools().defaultFor(use).adopt(allocation, stream);
    }
  }

  @Serves({"cudaMemPoolCreate", "cuMemPoolCreate"})
  static void create(Call call, Pointer handle, Pointer properties) {
    handle.putLong(0);
    long mostBytes = properties.plus(24).getLong();
    handle.putLong(new CudaPool(call.process(), useIn(call, properties), mostBytes).value());
  }

  @Serves({"cudaMemPoolDestroy", "cuMemPoolDestroy"})
  static void destroy(Call call, CudaPool pool) {
    pool.release();
  }

  @Serves({"cudaDeviceGetDefaultMemPool", "cuDeviceGetDefaultMemPool"})
  static void getDefault(Call call, Pointer handle, int device) {
    handle.putLong(call.process().pools().defaultFor(onDevice(call, device)).value());
  }

  @Serves({"cudaMemGetDefaultMemPool", "cuMemGetDefaultMemPool"})
  static void getDefault(Call call, Pointer handle, Pointer place, int type) {
    handle.putLong(call.process().pools().defaultFor(use(call, place, type)).value());
  }

  @Serves({"cudaDeviceGetMemPool", "cuDeviceGetMemPool"})
  static void getCurrent(Call call, Pointer handle, int device) {
    handle.putLong(call.process().pools().current(onDevice(call, device)).value());
  }

  @Serves({"cudaMemGetMemPool", "cuMemGetMemPool"})
  static void getCurrent(Call call, Pointer handle, Pointer place, int type) {
    handle.putLong(call.process().pools().current(use(call, place, type)).value());
  }

  @Serves({"cudaDeviceSetMemPool", "cuDeviceSetMemPool"})
  static void choose(Call call, int device, CudaPool pool) {
    call.process().pools().choose(Pools.Use.onDevice(device), pool);
  }

  @Serves({"cudaMemSetMemPool", "cuMemSetMemPool"})
  static void choose(Call call, Pointer place, int type, CudaPool pool) {
    call.process().pools().choose(use(call, place, type), pool);
  }

  @Serves({"cudaMemPoolTrimTo", "cuMemPoolTrimTo"})
  static void trim(Call call, CudaPool pool, long keptBytes) {
    pool.trim(keptBytes);
  }

  @Serves({"cudaMemPoolGetAttribute", "cuMemPoolGetAttribute"})
  static void getAttribute(Call call, CudaPool pool, int attribute, Pointer value) {
    switch (attribute) {
      case 1, 2, 3 -> value.putInt(pool.reusePolicies().getOrDefault(attribute, 1));
      case THRESHOLD -> value.putLong(pool.thresholdBytes());
      case RESERVED -> value.putLong(pool.reserved().bytes());
      case MOST_RESERVED -> value.putLong(pool.reserved().mostBytes());
      case USED -> value.putLong(pool.used().bytes());
      case MOST_USED -> value.putLong(pool.used().mostBytes());
      default -> throw CudaError.INVALID_VALUE.exception();
    }
  }

  @Serves({"cudaMemPoolSetAttribute", "cuMemPoolSetAttribute"})
  static void setAttribute(Call call, CudaPool pool, int attribute, Pointer value) {
    switch (attribute) {
      case 1, 2, 3 -> pool.reusePolicies().put(attribute, value.getInt() == 0 ? 0 : 1);
      case THRESHOLD -> pool.setThresholdBytes(value.getLong());
      case MOST_RESERVED -> pool.reserved().resetMost(value.getLong());
      case MOST_USED -> pool.used().resetMost(value.getLong());
      default -> throw CudaError.INVALID_VALUE.exception();
    }
  }

  @Serves({"cudaMemPoolGetAccess", "cuMemPoolGetAccess"})
  static void getAccess(Call call, Pointer flags, CudaPool pool, Pointer location) {
    Location place = Location.of(location.getLong()).in(call.process());
    boolean own = place.equals(pool.use().place());
    flags.putInt(pool.access().getOrDefault(place, own ? READ_AND_WRITE : 0));
  }

  @Serves({"cudaMemPoolSetAccess", "cuMemPoolSetAccess"})
  static void setAccess(Call call, CudaPool pool, Pointer descriptions, long count) {
    accessIn(call, descriptions, count)
        .forEach(
            (place, flags) -> {
              CudaError.INVALID_DEVICE.unless(
                  flags == READ_AND_WRITE || !place.equals(pool.use().place()));
              pool.access().put(place, flags);
            });
  }

  /** The attributes are what is used, the most of that, what is reserved, and the most of that. */
  @Serves({"cudaDeviceGetGraphMemAttribute", "cuDeviceGetGraphMemAttribute"})
  static void getGraphAttribute(Call call, int device, int attribute, Pointer value) {
    Gauge gauge = graphGauge(call, device, attribute);
    value.putLong(attribute % 2 == 0 ? gauge.bytes() : gauge.mostBytes());
  }

  @Serves({"cudaDeviceSetGraphMemAttribute", "cuDeviceSetGraphMemAttribute"})
  static void setGraphAttribute(Call call, int device, int attribute, Pointer value) {
    CudaError.INVALID_VALUE.unless(attribute % 2 == 1);
    graphGauge(call, device, attribute).resetMost(value.getLong());
  }

  @Serves({"cudaDeviceGraphMemTrim", "cuDeviceGraphMemTrim"})
  static void trimGraphs(Call call, int device) {
    call.process().pools().ofGraphs(device).trim();
  }

  /** Reads the start of {@code cudaMemPoolProps}: a type, the ways to share it, and a place. */
  static Pools.Use useIn(Call call, Pointer properties) {
    Pools.Use use = use(call, properties.plus(8), properties.getInt());
    CudaError.NOT_SUPPORTED.unless(properties.plus(4).getInt() == 0);
    return use;
  }

  /** Reads an array of {@code cudaMemAccessDesc}. */
  static Map<Location, Integer> accessIn(Call call, Pointer descriptions, long count) {
    Map<Location, Integer> access = new HashMap<>();
    for (long i = 0; i < count; i++) {
      ByteBuffer each = descriptions.plus(i * ACCESS_BYTES).read(ACCESS_BYTES);
      int flags = each.getInt(8);
      CudaError.INVALID_VALUE.unless(flags == 0 || flags == READ || flags == READ_AND_WRITE);
      access.put(Location.of(each.getLong(0)).in(call.process()), flags);
    }
    return access;
  }

  private static Gauge graphGauge(Call call, int device, int attribute) {
    GraphPool pool = call.process().pools().ofGraphs(device);
    return switch (attribute) {
      case 0, 1 -> pool.used();
      case 2, 3 -> pool.reserved();
      default -> throw CudaError.INVALID_VALUE.exception();
    };
  }

  private static Pools.Use use(Call call, Pointer place, int type) {
    return Pools.Use.of(call.process(), Location.of(place.getLong()), type);
  }

  private static Pools.Use onDevice(Call call, int device) {
    return Pools.Use.onDevice(call.process().primary(device).device());
  }
}
