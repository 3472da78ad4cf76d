package org.simt.bench.exec.api;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.simt.bench.exec.channel.Pointer;
import org.simt.bench.exec.cuda.CudaAllocation;
import org.simt.bench.exec.cuda.CudaError;
import org.simt.bench.exec.cuda.CudaPool;

/** {@code CUpointer_attribute}, with the number and the size of each. */
enum PointerAttribute {
  CONTEXT(1, Long.BYTES),
  MEMORY_TYPE(2, Integer.BYTES),
  DEVICE_POINTER(3, Long.BYTES),
  HOST_POINTER(4, Long.BYTES),
  SYNC_MEMOPS(6, Integer.BYTES),
  BUFFER_ID(7, Long.BYTES),
  IS_MANAGED(8, Integer.BYTES),
  DEVICE_ORDINAL(9, Integer.BYTES),
  IS_LEGACY_CUDA_IPC_CAPABLE(10, Integer.BYTES),
  RANGE_START_ADDR(11, Long.BYTES),
  RANGE_SIZE(12, Long.BYTES),
  MAPPED(13, Integer.BYTES),
  ALLOWED_HANDLE_TYPES(14, Long.BYTES),
  IS_GPU_DIRECT_RDMA_CAPABLE(15, Integer.BYTES),
  ACCESS_FLAGS(16, Integer.BYTES),
  MEMPOOL_HANDLE(17, Long.BYTES),
  MAPPING_SIZE(18, Long.BYTES),
  MAPPING_BASE_ADDR(19, Long.BYTES),
  MEMORY_BLOCK_ID(20, Long.BYTES),
  IS_HW_DECOMPRESS_CAPABLE(21, Integer.BYTES);

  private static final int NO_DEVICE = -2;
  private static final int HOST_MEMORY = 1;
  private static final int DEVICE_MEMORY = 2;
  private static final int READ_AND_WRITE = 3;

  private final int number;
  private final int sizeBytes;

  PointerAttribute(int number, int sizeBytes) {
    this.number = number;
    this.sizeBytes = sizeBytes;
  }

  static PointerAttribute numbered(int number) {
    return Arrays.stream(values())
        .filter(each -> each.number == number)
        .findAny()
        .orElseThrow(CudaError.INVALID_VALUE::exception);
  }

  void write(Pointer target, @Nullable CudaAllocation owner, long address) {
    long value = of(owner, address);
    if (sizeBytes == Long.BYTES) {
      target.putLong(value);
    } else {
      target.putInt((int) value);
    }
  }

  /** Of an address that has no owner, CUDA tells only that it is the host's. */
  long of(@Nullable CudaAllocation owner, long address) {
    if (owner == null) {
      return this == DEVICE_ORDINAL ? NO_DEVICE : this == HOST_POINTER ? address : 0;
    }
    return switch (this) {
      case CONTEXT -> owner.lender() == null ? owner.context().value() : 0;
      case MEMORY_TYPE ->
          owner.hostAddress() == 0 || owner.isManaged() ? DEVICE_MEMORY : HOST_MEMORY;
      case DEVICE_POINTER -> address;
      case HOST_POINTER -> owner.hostAddress() == 0 ? 0 : address;
      case SYNC_MEMOPS -> owner.synchronizesCopies() ? 1 : 0;
      case BUFFER_ID, MEMORY_BLOCK_ID -> owner.region().address();
      case IS_MANAGED -> owner.isManaged() ? 1 : 0;
      case DEVICE_ORDINAL -> owner.context().device();
      case IS_LEGACY_CUDA_IPC_CAPABLE ->
          owner.kind() == CudaAllocation.Kind.DEVICE && owner.lender() == null ? 1 : 0;
      case RANGE_START_ADDR, MAPPING_BASE_ADDR -> owner.address();
      case RANGE_SIZE, MAPPING_SIZE -> owner.region().sizeBytes();
      case MAPPED -> 1;
      case ALLOWED_HANDLE_TYPES, IS_GPU_DIRECT_RDMA_CAPABLE, IS_HW_DECOMPRESS_CAPABLE -> 0;
      case ACCESS_FLAGS -> READ_AND_WRITE;
      case MEMPOOL_HANDLE -> owner.lender() instanceof CudaPool pool ? pool.value() : 0;
    };
  }
}
