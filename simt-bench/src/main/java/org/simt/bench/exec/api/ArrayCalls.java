package org.simt.bench.exec.api;

import java.nio.ByteBuffer;
import org.simt.bench.exec.channel.Pointer;
import org.simt.bench.exec.cuda.ArrayFormat;
import org.simt.bench.exec.cuda.ArrayLevels;
import org.simt.bench.exec.cuda.Box;
import org.simt.bench.exec.cuda.Call;
import org.simt.bench.exec.cuda.CudaArray;
import org.simt.bench.exec.cuda.CudaError;
import org.simt.runtime.image.Textures;

/** CUDA arrays, plain and mipmapped. */
final class ArrayCalls {
  // CUDA_ARRAY3D_DESCRIPTOR has an extent, a format, channels and flags. The 2D one lacks depth and
  // flags.
  private static final int VOLUME_DESCRIPTOR_BYTES = 36;
  private static final int PLANE_DESCRIPTOR_BYTES = 24;

  private ArrayCalls() {}

  @Serves("cudaMallocArray")
  static void allocate(
      Call call, Pointer array, Pointer format, long width, long height, int flags) {
    allocate(call, array, format, new Box(width, height, 0), flags);
  }

  @Serves("cudaMalloc3DArray")
  static void allocate(Call call, Pointer array, Pointer format, Box extent, int flags) {
    array.putLong(0);
    array.putLong(ArrayLevels.allocate(call, formatAt(format), extent, flags).value());
  }

  @Serves("cudaMallocMipmappedArray")
  static void allocate(
      Call call, Pointer array, Pointer format, Box extent, int levels, int flags) {
    array.putLong(0);
    array.putLong(ArrayLevels.allocate(call, formatAt(format), extent, flags, levels).value());
  }

  @Serves("cuArrayCreate*")
  static void createPlane(Call call, Pointer array, Pointer descriptor) {
    ByteBuffer struct = descriptor.read(PLANE_DESCRIPTOR_BYTES);
    Box extent = new Box(struct.getLong(0), struct.getLong(8), 0);
    array.putLong(ArrayLevels.allocate(call, formatIn(struct, 16), extent, 0).value());
  }

  @Serves("cuArray3DCreate*")
  static void create(Call call, Pointer array, Pointer descriptor) {
    ByteBuffer struct = descriptor.read(VOLUME_DESCRIPTOR_BYTES);
    Box extent = CopyStructs.box(struct, 0);
    array.putLong(
        ArrayLevels.allocate(call, formatIn(struct, 24), extent, struct.getInt(32)).value());
  }

  @Serves("cuMipmappedArrayCreate")
  static void create(Call call, Pointer array, Pointer descriptor, int levels) {
    ByteBuffer struct = descriptor.read(VOLUME_DESCRIPTOR_BYTES);
    Box extent = CopyStructs.box(struct, 0);
    array.putLong(
        ArrayLevels.allocate(call, formatIn(struct, 24), extent, struct.getInt(32), levels)
            .value());
  }

  @Serves({"cudaGetMipmappedArrayLevel", "cuMipmappedArrayGetLevel"})
  static void getLevel(Call call, Pointer array, ArrayLevels mipmapped, int level) {
    array.putLong(mipmapped.level(level).value());
  }

  /** A level goes only with its mipmapped array. */
  @Serves({"cudaFreeArray", "cuArrayDestroy"})
  static void free(Call call, long array) {
    if (array != 0 || !call.isRuntime()) {
      ArrayLevels whole = call.process().handles().get(CudaArray.class, array).whole();
      if (!whole.isMipmapped()) {
        whole.free(call);
      }
    }
  }

  @Serves({"cudaFreeMipmappedArray", "cuMipmappedArrayDestroy"})
  static void freeMipmapped(Call call, long array) {
    if (array != 0 || !call.isRuntime()) {
      call.process().handles().get(ArrayLevels.class, array).free(call);
    }
  }

  @Serves("cudaGetChannelDesc")
  static void getFormat(Call call, Pointer format, CudaArray array) {
    format.write(array.whole().format().forRuntime());
  }

  @Serves("cudaArrayGetInfo")
  static void getInfo(Call call, Pointer format, Pointer extent, Pointer flags, CudaArray array) {
    if (!format.isNull()) {
      getFormat(call, format, array);
    }
    if (!extent.isNull()) {
      extent.write(CopyStructs.put(array.extent(), Pointer.buffer(24)));
    }
    flags.offerInt(array.whole().flags());
  }

  @Serves("cuArrayGetDescriptor*")
  static void describePlane(Call call, Pointer descriptor, CudaArray array) {
    ByteBuffer struct = Pointer.buffer(PLANE_DESCRIPTOR_BYTES);
    struct.putLong(array.extent().widthBytes()).putLong(array.extent().height());
    descriptor.write(put(array.whole().format(), struct));
  }

  @Serves("cuArray3DGetDescriptor*")
  static void describe(Call call, Pointer descriptor, CudaArray array) {
    ByteBuffer struct = CopyStructs.put(array.extent(), Pointer.buffer(VOLUME_DESCRIPTOR_BYTES));
    descriptor.write(put(array.whole().format(), struct).putInt(array.whole().flags()));
  }

  /** These are for arrays that are sparse, deferred or planar, and none is. */
  @Serves({
    "cudaArrayGetSparseProperties",
    "cuArrayGetSparseProperties",
    "cudaMipmappedArrayGetSparseProperties",
    "cuMipmappedArrayGetSparseProperties",
    "cudaArrayGetMemoryRequirements",
    "cuArrayGetMemoryRequirements",
    "cudaMipmappedArrayGetMemoryRequirements",
    "cuMipmappedArrayGetMemoryRequirements",
    "cudaArrayGetPlane",
    "cuArrayGetPlane"
  })
  static void describeOtherKind(Call call) {
    call.context();
    throw CudaError.INVALID_VALUE.exception();
  }

  @Serves("cudaDeviceGetTexture1DLinearMaxWidth")
  static void getLinearWidth(Call call, Pointer width, Pointer format, int device) {
    call.process().primary(device);
    width.putLong(Textures.mostLinearTexels(formatAt(format).texel()));
  }

  @Serves("cuDeviceGetTexture1DLinearMaxWidth")
  static void getLinearWidth(Call call, Pointer width, int format, int channels, int device) {
    call.process().primary(device);
    width.putLong(Textures.mostLinearTexels(ArrayFormat.ofDriver(format, channels).texel()));
  }

  /** Reads a {@code CUarray_format} and the number of channels that follows it. */
  static ArrayFormat formatIn(ByteBuffer struct, int at) {
    return ArrayFormat.ofDriver(struct.getInt(at), struct.getInt(at + Integer.BYTES));
  }

  static ByteBuffer put(ArrayFormat format, ByteBuffer struct) {
    return struct.putInt(format.code()).putInt(format.texel().channels());
  }

  private static ArrayFormat formatAt(Pointer description) {
    return ArrayFormat.ofRuntime(description.read(ArrayFormat.RUNTIME_BYTES));
  }
}
