package org.simt.bench.exec.api;

import java.util.Set;
import org.simt.bench.exec.channel.Pointer;
import org.simt.bench.exec.cuda.Allocations;
import org.simt.bench.exec.cuda.Box;
import org.simt.bench.exec.cuda.Call;
import org.simt.bench.exec.cuda.CudaAllocation;
import org.simt.bench.exec.cuda.CudaContext;
import org.simt.bench.exec.cuda.CudaError;
import org.simt.runtime.Context;

/** Allocating and freeing. */
final class MemoryCalls {
  private static final int PITCH_BYTES = 512;
  private static final int ALL_HOST_FLAGS = 7;
  private static final int ALL_REGISTER_FLAGS = 15;
  private static final int MAPPED = 2;
  private static final int READ_ONLY = 8;

  private MemoryCalls() {}

  @Serves({"cudaMalloc", "cuMemAlloc*"})
  static void allocate(Call call, Pointer address, long bytes) {
    CudaError.INVALID_VALUE.unless(bytes != 0 || call.isRuntime());
    if (isWanted(call, address, bytes)) {
      address.putLong(
          call.process().allocations().allocateOnDevice(call.context(), bytes).region().address());
    }
  }

  @Serves("cuMemAllocPitch*")
  static void allocatePitched(
      Call call, Pointer address, Pointer pitch, long widthBytes, long height, int elementBytes) {
    CudaError.INVALID_VALUE.unless(elementBytes == 4 || elementBytes == 8 || elementBytes == 16);
    allocatePitched(call, address, pitch, widthBytes, height);
  }

  @Serves("cudaMallocPitch")
  static void allocatePitched(
      Call call, Pointer address, Pointer pitch, long widthBytes, long height) {
    pitch.putLong(pitchOf(widthBytes));
    allocate(call, address, product(pitchOf(widthBytes), height));
  }

  @Serves("cudaMalloc3D")
  static void allocateVolume(Call call, Pointer pitched, Box box) {
    long pitch = pitchOf(box.widthBytes());
    pitched.write(
        Pointer.buffer(32)
            .putLong(0)
            .putLong(pitch)
            .putLong(box.widthBytes())
            .putLong(box.height()));
    allocate(call, pitched, product(product(pitch, box.height()), box.depth()));
  }

  @Serves({"cudaMallocHost", "cuMemAllocHost*"})
  static void allocatePinned(Call call, Pointer address, long bytes) {
    allocatePinnedWithFlags(call, address, bytes, 0);
  }

  @Serves({"cudaHostAlloc", "cuMemHostAlloc"})
  static void allocatePinnedWithFlags(Call call, Pointer address, long bytes, int flags) {
    CudaError.INVALID_VALUE.unless((flags & ~ALL_HOST_FLAGS) == 0);
    allocateShared(call, address, CudaAllocation.Kind.PINNED, bytes, flags | MAPPED);
  }

  @Serves({"cudaMallocManaged", "cuMemAllocManaged"})
  static void allocateManaged(Call call, Pointer address, long bytes, int flags) {
    CudaError.INVALID_VALUE.unless(
        (flags == CudaAllocation.ATTACH_GLOBAL || flags == CudaAllocation.ATTACH_HOST)
            && (bytes != 0 || call.isRuntime()));
    allocateShared(call, address, CudaAllocation.Kind.MANAGED, bytes, flags);
  }

  @Serves({"cudaFree", "cuMemFree*"})
  static void free(Call call, long address) {
    free(call, address, Set.of(CudaAllocation.Kind.DEVICE, CudaAllocation.Kind.MANAGED));
  }

  @Serves({"cudaFreeHost", "cuMemFreeHost"})
  static void freePinned(Call call, long address) {
    free(call, address, Set.of(CudaAllocation.Kind.PINNED));
  }

  @Serves({"cudaHostRegister", "cuMemHostRegister*"})
  static void register(Call call, Pointer start, long bytes, int flags) {
    CudaContext context = call.context();
    call.requireNoCapture();
    CudaError.INVALID_VALUE.unless(bytes > 0 && (flags & ~ALL_REGISTER_FLAGS) == 0);
    start.memory().require(start.address(), bytes, (flags & READ_ONLY) == 0);
    call.process().allocations().register(context, start, bytes, flags | MAPPED);
  }

  @Serves({"cudaHostUnregister", "cuMemHostUnregister"})
  static void unregister(Call call, long address) {
    call.context();
    call.requireNoCapture();
    CudaError.INVALID_VALUE.unless(address != 0);
    CudaError.HOST_MEMORY_NOT_REGISTERED.ifNull(call.process().allocations().find(address));
    free(call, address, Set.of(CudaAllocation.Kind.REGISTERED));
  }

  @Serves({"cudaMemGetInfo", "cuMemGetInfo*"})
  static void getInfo(Call call, Pointer available, Pointer total) {
    Context gpu = call.context().gpu();
    available.offerLong(gpu.availableBytes());
    total.offerLong(gpu.capacityBytes());
  }

  private static void allocateShared(
      Call call, Pointer address, CudaAllocation.Kind kind, long bytes, int flags) {
    if (isWanted(call, address, bytes)) {
      address.putLong(
          call.process().allocations().allocateShared(call, kind, bytes, flags).hostAddress());
    }
  }

  /** No bytes give null. */
  private static boolean isWanted(Call call, Pointer address, long bytes) {
    call.context();
    call.requireNoCapture();
    address.putLong(0);
    return bytes != 0;
  }

  private static void free(Call call, long address, Set<CudaAllocation.Kind> kinds) {
    // cudaFree(0) is how programs start the runtime.
    if (call.isRuntime()) {
      call.context();
    }
    call.requireHealth();
    call.requireNoCapture();
    if (address != 0) {
      Allocations all = call.process().allocations();
      CudaAllocation allocation = CudaError.INVALID_VALUE.ifNull(all.startingAt(address));
      CudaError.INVALID_VALUE.unless(kinds.contains(allocation.kind()));
      all.free(call, allocation);
    }
  }

  private static long pitchOf(long widthBytes) {
    CudaError.OUT_OF_MEMORY.unless(widthBytes >= 0);
    return (widthBytes + PITCH_BYTES - 1) & -PITCH_BYTES;
  }

  private static long product(long a, long b) {
    CudaError.OUT_OF_MEMORY.unless((a | b) >= 0 && Math.multiplyHigh(a, b) == 0);
    return a * b;
  }
}
