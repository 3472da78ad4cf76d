package org.simt.bench.exec.api;

import java.nio.ByteBuffer;
import org.simt.bench.exec.channel.Pointer;
import org.simt.bench.exec.cuda.Call;
import org.simt.bench.exec.cuda.CudaAllocation;
import org.simt.bench.exec.cuda.CudaError;
import org.simt.bench.exec.cuda.CudaPool;

/** What a pointer points to. */
final class PointerCalls {
  private static final int NO_DEVICE = -2;
  private static final int HOST = 1;
  private static final int DEVICE = 2;
  private static final int MANAGED = 3;

  private PointerCalls() {}

  @Serves("cudaPointerGetAttributes")
  static void getAttributes(Call call, Pointer attributes, long address) {
    CudaAllocation owner = call.process().allocations().find(address);
    ByteBuffer struct = Pointer.buffer(24);
    if (owner == null) {
      struct.putInt(0).putInt(NO_DEVICE).putLong(0).putLong(address);
    } else {
      struct.putInt(typeOf(owner)).putInt(owner.context().device());
      struct.putLong(address).putLong(onHost(owner, address));
    }
    attributes.write(struct);
  }

  @Serves({"cudaHostGetDevicePointer", "cuMemHostGetDevicePointer*"})
  static void getDevicePointer(Call call, Pointer device, long address, int flags) {
    CudaError.INVALID_VALUE.unless(flags == 0);
    hostOwner(call, address);
    device.putLong(address);
  }

  @Serves({"cudaHostGetFlags", "cuMemHostGetFlags"})
  static void getHostFlags(Call call, Pointer flags, long address) {
    flags.putInt(hostOwner(call, address).flags());
  }

  @Serves("cuMemGetAddressRange*")
  static void getRange(Call call, Pointer start, Pointer bytes, long address) {
    call.context();
    CudaAllocation owner = CudaError.NOT_FOUND.ifNull(call.process().allocations().find(address));
    if (!start.isNull()) {
      start.putLong(owner.address());
    }
    if (!bytes.isNull()) {
      bytes.putLong(owner.region().sizeBytes());
    }
  }

  @Serves("cuPointerGetAttribute")
  static void getAttribute(Call call, Pointer value, int attribute, long address) {
    CudaAllocation owner =
        CudaError.INVALID_VALUE.ifNull(call.process().allocations().find(address));
    CudaError.INVALID_VALUE.unless(attribute != 4 || owner.hostAddress() != 0);
    put(value, attribute, valueOf(attribute, owner, address));
  }

  /** Of a pointer that CUDA does not know, it tells only that it is the host's. */
  @Serves("cuPointerGetAttributes")
  static void getSeveral(Call call, int count, Pointer attributes, Pointer values, long address) {
    CudaAllocation owner = call.process().allocations().find(address);
    for (long i = 0; i < count; i++) {
      int attribute = attributes.plus(i * Integer.BYTES).getInt();
      long unknown = attribute == 9 ? NO_DEVICE : attribute == 4 ? address : 0;
      put(
          values.plus(i * Long.BYTES).getPointer(),
          attribute,
          owner == null ? unknown : valueOf(attribute, owner, address));
    }
  }

  @Serves("cuPointerSetAttribute")
  static void setAttribute(Call call, Pointer value, int attribute, long address) {
    CudaError.INVALID_VALUE.unless(attribute == 6);
    CudaError.INVALID_VALUE
        .ifNull(call.process().allocations().find(address))
        .setSynchronizesCopies(value.getInt() != 0);
  }

  /** The numbers are those of {@code CUpointer_attribute}. */
  private static long valueOf(int attribute, CudaAllocation owner, long address) {
    return switch (attribute) {
      case 1 -> owner.lender() == null ? owner.context().value() : 0;
      case 2 -> Math.min(typeOf(owner), DEVICE); // MEMORY_TYPE
      case 3 -> address;
      case 4 -> onHost(owner, address);
      case 6 -> owner.synchronizesCopies() ? 1 : 0;
      // IS_LEGACY_CUDA_IPC_CAPABLE
      case 10 -> owner.kind() == CudaAllocation.Kind.DEVICE && owner.lender() == null ? 1 : 0;
      case 14, 15 -> 0; // Sharing with other processes and devices
      case 17 -> owner.lender() instanceof CudaPool pool ? pool.value() : 0;
      case 7 -> owner.region().address(); // BUFFER_ID
      case 8 -> typeOf(owner) == MANAGED ? 1 : 0;
      case 9 -> owner.context().device();
      case 11 -> owner.address(); // RANGE_START_ADDR
      case 12 -> owner.region().sizeBytes();
      case 13 -> 1; // MAPPED
      case 16 -> 3; // ACCESS_FLAGS: read and write
      default -> throw CudaError.INVALID_VALUE.exception();
    };
  }

  private static void put(Pointer target, int attribute, long value) {
    switch (attribute) {
      case 1, 3, 4, 7, 11, 12, 14, 17 -> target.putLong(value);
      default -> target.putInt((int) value);
    }
  }

  private static CudaAllocation hostOwner(Call call, long address) {
    call.context();
    CudaAllocation owner =
        CudaError.INVALID_VALUE.ifNull(call.process().allocations().find(address));
    CudaError.INVALID_VALUE.unless(owner.hostAddress() != 0);
    return owner;
  }

  /** {@code cudaMemoryType}. */
  private static int typeOf(CudaAllocation owner) {
    return switch (owner.kind()) {
      case PINNED, REGISTERED -> HOST;
      case DEVICE, MANAGED, VARIABLE, MAPPING -> owner.hostAddress() == 0 ? DEVICE : MANAGED;
    };
  }

  private static long onHost(CudaAllocation owner, long address) {
    return owner.hostAddress() == 0 ? 0 : address;
  }
}
