package org.simt.bench.exec.api;

import java.nio.ByteBuffer;
import java.util.Map;
import org.simt.bench.exec.channel.Pointer;
import org.simt.bench.exec.cuda.Call;
import org.simt.bench.exec.cuda.CudaAllocation;
import org.simt.bench.exec.cuda.CudaError;
import org.simt.bench.exec.cuda.Location;
import org.simt.bench.exec.cuda.PhysicalMemory;
import org.simt.bench.exec.cuda.Pools;
import org.simt.bench.exec.cuda.VirtualMemory;

/** The driver's calls that keep addresses and memory apart. */
final class VirtualMemoryCalls {
  private static final int PROPERTIES_BYTES = 32;

  private VirtualMemoryCalls() {}

  /** The least and the recommended are the same. */
  @Serves("cuMemGetAllocationGranularity")
  static void getGranularity(Call call, Pointer bytes, Pointer properties, int which) {
    CudaError.INVALID_VALUE.unless((which == 0 || which == 1) && !properties.isNull());
    bytes.putLong(VirtualMemory.PAGE_BYTES);
  }

  @Serves("cuMemAddressReserve")
  static void reserve(
      Call call, Pointer address, long bytes, long alignment, long wanted, long flags) {
    CudaError.INVALID_VALUE.unless(flags == 0 && !address.isNull());
    address.putLong(call.process().virtualMemory().reserve(bytes, alignment, wanted));
  }

  @Serves("cuMemAddressFree")
  static void unreserve(Call call, long address, long bytes) {
    call.process().virtualMemory().unreserve(address, bytes);
  }

  /** Its properties start as those of a pool do. */
  @Serves("cuMemCreate")
  static void create(Call call, Pointer handle, long bytes, Pointer properties, long flags) {
    VirtualMemory.requirePages(0, bytes);
    CudaError.INVALID_VALUE.unless(flags == 0 && !handle.isNull());
    Pools.Use use = PoolCalls.useIn(call, properties);
    CudaError.NOT_SUPPORTED.unless(use.kind() == CudaAllocation.Kind.DEVICE);
    ByteBuffer struct = properties.read(PROPERTIES_BYTES);
    handle.putLong(new PhysicalMemory(call.process(), use.place().id(), bytes, struct).retain());
  }

  @Serves("cuMemRelease")
  static void release(Call call, PhysicalMemory memory) {
    memory.letGo();
  }

  @Serves("cuMemRetainAllocationHandle")
  static void retain(Call call, Pointer handle, long address) {
    handle.putLong(0);
    handle.putLong(call.process().virtualMemory().memoryAt(address).retain());
  }

  @Serves("cuMemGetAllocationPropertiesFromHandle")
  static void getProperties(Call call, Pointer properties, PhysicalMemory memory) {
    properties.write(memory.properties());
  }

  @Serves("cuMemMap")
  static void map(
      Call call, long address, long bytes, long offset, PhysicalMemory memory, long flags) {
    CudaError.INVALID_VALUE.unless(flags == 0);
    CudaError.NOT_SUPPORTED.unless(offset == 0);
    call.process().virtualMemory().map(address, bytes, memory);
  }

  @Serves("cuMemUnmap")
  static void unmap(Call call, long address, long bytes) {
    call.process().virtualMemory().unmap(call, address, bytes);
  }

  @Serves("cuMemSetAccess")
  static void setAccess(Call call, long address, long bytes, Pointer descriptions, long count) {
    Map<Location, Integer> access = PoolCalls.accessIn(call, descriptions, count);
    call.process().virtualMemory().setAccess(call, address, bytes, access);
  }

  @Serves("cuMemGetAccess")
  static void getAccess(Call call, Pointer flags, Pointer location, long address) {
    Location place = Location.of(location.getLong()).in(call.process());
    flags.putLong(call.process().virtualMemory().access(address, place));
  }
}
