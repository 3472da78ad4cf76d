package org.simt.bench.exec.api;

import org.simt.bench.exec.channel.Pointer;
import org.simt.bench.exec.cuda.Call;
import org.simt.bench.exec.cuda.CudaAllocation;
import org.simt.bench.exec.cuda.CudaError;

/** What a pointer points to. */
final class PointerCalls {
  /** The runtime's {@code cudaMemoryType} is the driver's, but for this. */
  private static final int MANAGED = 3;

  private PointerCalls() {}

  @Serves("cudaPointerGetAttributes")
  static void getAttributes(Call call, Pointer attributes, long address) {
    CudaAllocation owner = call.process().allocations().find(address);
    long type =
        owner != null && owner.isManaged()
            ? MANAGED
            : PointerAttribute.MEMORY_TYPE.of(owner, address);
    attributes.write(
        Pointer.buffer(24)
            .putInt((int) type)
            .putInt((int) PointerAttribute.DEVICE_ORDINAL.of(owner, address))
            .putLong(PointerAttribute.DEVICE_POINTER.of(owner, address))
            .putLong(PointerAttribute.HOST_POINTER.of(owner, address)));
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
    start.offerLong(owner.address());
    bytes.offerLong(owner.region().sizeBytes());
  }

  @Serves("cuPointerGetAttribute")
  static void getAttribute(Call call, Pointer value, int attribute, long address) {
    CudaAllocation owner = ownerOf(call, address);
    PointerAttribute wanted = PointerAttribute.numbered(attribute);
    CudaError.INVALID_VALUE.unless(
        wanted != PointerAttribute.HOST_POINTER || owner.hostAddress() != 0);
    wanted.write(value, owner, address);
  }

  @Serves("cuPointerGetAttributes")
  static void getSeveral(Call call, int count, Pointer attributes, Pointer values, long address) {
    CudaAllocation owner = call.process().allocations().find(address);
    for (long i = 0; i < count; i++) {
      PointerAttribute.numbered(attributes.plus(i * Integer.BYTES).getInt())
          .write(values.plus(i * Long.BYTES).getPointer(), owner, address);
    }
  }

  @Serves("cuPointerSetAttribute")
  static void setAttribute(Call call, Pointer value, int attribute, long address) {
    CudaError.INVALID_VALUE.unless(
        PointerAttribute.numbered(attribute) == PointerAttribute.SYNC_MEMOPS);
    ownerOf(call, address).setSynchronizesCopies(value.getInt() != 0);
  }

  private static CudaAllocation hostOwner(Call call, long address) {
    call.context();
    CudaAllocation owner = ownerOf(call, address);
    CudaError.INVALID_VALUE.unless(owner.hostAddress() != 0);
    return owner;
  }

  private static CudaAllocation ownerOf(Call call, long address) {
    return CudaError.INVALID_VALUE.ifNull(call.process().allocations().find(address));
  }
}
