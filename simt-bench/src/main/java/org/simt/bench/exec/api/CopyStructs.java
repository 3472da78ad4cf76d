package org.simt.bench.exec.api;

import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.simt.bench.exec.channel.Pointer;
import org.simt.bench.exec.cuda.Box;
import org.simt.bench.exec.cuda.Call;
import org.simt.bench.exec.cuda.Copy;
import org.simt.bench.exec.cuda.CudaArray;
import org.simt.bench.exec.cuda.CudaError;
import org.simt.bench.exec.cuda.Rows;

/** The structs that describe a copy of several rows. */
final class CopyStructs {
  private static final int HOST = 1;
  private static final int DEVICE = 2;
  private static final int ARRAY = 3;
  private static final int UNIFIED = 4;

  private CopyStructs() {}

  /** {@code cudaMemcpy3DParms}: for each end an array, a position and rows; a box; a direction. */
  static Copy runtime(Call call, Pointer parameters) {
    ByteBuffer struct = parameters.read(160);
    return runtime(call, struct, 64, Copy.Direction.of(struct.getInt(152)));
  }

  /** {@code cudaMemcpy3DPeerParms}, in which each end is followed by its device. */
  static Copy runtimePeer(Call call, Pointer parameters) {
    return runtime(call, parameters.read(168), 72, Copy.Direction.DEVICE_TO_DEVICE);
  }

  /** {@code CUDA_MEMCPY2D}: for each end x, y, a kind, three addresses and a pitch; then a size. */
  static Copy driver2d(Call call, Pointer parameters) {
    ByteBuffer struct = parameters.read(128);
    Box box = new Box(struct.getLong(112), struct.getLong(120), 1);
    return new Copy(
        driverEnd(call, struct, 0, false, box),
        driverEnd(call, struct, 56, false, box),
        box,
        direction(struct, 16, 72));
  }

  /** {@code CUDA_MEMCPY3D} and its peer form, whose ends also have z, a level and a height. */
  static Copy driver3d(Call call, Pointer parameters) {
    ByteBuffer struct = parameters.read(200);
    Box box = box(struct, 176);
    return new Copy(
        driverEnd(call, struct, 0, true, box),
        driverEnd(call, struct, 88, true, box),
        box,
        direction(struct, 32, 120));
  }

  /** Returns a {@code cudaMemcpy3DParms}. A position in linear memory is part of its address. */
  static ByteBuffer forRuntime(Copy copy) {
    ByteBuffer struct = Pointer.buffer(160);
    int unit = unitBytes(copy.from().array(), copy.to().array());
    for (Rows end : List.of(copy.from(), copy.to())) {
      CudaArray array = end.array();
      if (array == null) {
        struct.position(struct.position() + 32).putLong(end.address()).putLong(end.pitch());
        struct.putLong(0).putLong(heightOf(end));
      } else {
        putPosition(end, unit, struct.putLong(array.value())).position(struct.position() + 32);
      }
    }
    Box box = copy.box();
    return put(new Box(box.widthBytes() / unit, box.height(), box.depth()), struct)
        .putInt(List.of(Copy.Direction.values()).indexOf(copy.direction()));
  }

  /** Returns a {@code CUDA_MEMCPY3D}, likewise. */
  static ByteBuffer forDriver(Copy copy) {
    ByteBuffer struct = Pointer.buffer(200);
    Copy.Direction direction = copy.direction();
    int otherwise = direction == Copy.Direction.DEFAULT ? UNIFIED : HOST;
    for (int at : new int[] {0, 88}) {
      Rows end = at == 0 ? copy.from() : copy.to();
      CudaArray array = end.array();
      if (array == null) {
        boolean onDevice = at == 0 ? direction.isFromDevice() : direction.isToDevice();
        int kind = onDevice ? DEVICE : otherwise;
        struct.putInt(at + 32, kind).putLong(at + (kind == HOST ? 40 : 48), end.address());
        struct.position(at + 72).putLong(end.pitch()).putLong(heightOf(end));
      } else {
        putPosition(end, 1, struct.position(at));
        struct.putInt(at + 32, ARRAY).putLong(at + 56, array.value());
      }
    }
    return put(copy.box(), struct.position(176));
  }

  /** A width counts the texels of any array that a copy names, and else bytes. */
  static int unitBytes(@Nullable CudaArray from, @Nullable CudaArray to) {
    CudaError.INVALID_VALUE.unless(
        from == null || to == null || from.texelBytes() == to.texelBytes());
    return from != null ? from.texelBytes() : to != null ? to.texelBytes() : 1;
  }

  /** Returns the bytes of so many units. */
  static long bytes(long units, int unitBytes) {
    CudaError.INVALID_VALUE.unless(units >= 0 && units <= Long.MAX_VALUE / unitBytes);
    return units * unitBytes;
  }

  private static ByteBuffer putPosition(Rows inArray, int unitBytes, ByteBuffer struct) {
    long offset = inArray.address();
    return struct
        .putLong(offset % inArray.pitch() / unitBytes)
        .putLong(offset % inArray.slicePitch() / inArray.pitch())
        .putLong(offset / inArray.slicePitch());
  }

  private static long heightOf(Rows rows) {
    return rows.pitch() == 0 ? 0 : rows.slicePitch() / rows.pitch();
  }

  static ByteBuffer put(Box box, ByteBuffer struct) {
    return struct.putLong(box.widthBytes()).putLong(box.height()).putLong(box.depth());
  }

  /** With an array at one end, x counts its texels at both, whatever the manual says. */
  private static Copy runtime(
      Call call, ByteBuffer struct, int endBytes, Copy.Direction direction) {
    CudaArray[] arrays = new CudaArray[2];
    for (int end = 0; end < 2; end++) {
      long handle = struct.getLong(end * endBytes);
      CudaError.INVALID_VALUE.unless(handle == 0 || struct.getLong(end * endBytes + 32) == 0);
      arrays[end] = handle == 0 ? null : call.process().handles().get(CudaArray.class, handle);
    }
    int unit = unitBytes(arrays[0], arrays[1]);
    Box extent = box(struct, 2 * endBytes);
    Box box = new Box(bytes(extent.widthBytes(), unit), extent.height(), extent.depth());
    Rows[] ends = new Rows[2];
    for (int end = 0, at = 0; end < 2; end++, at += endBytes) {
      long x = bytes(struct.getLong(at + 8), unit);
      long y = struct.getLong(at + 16);
      long z = struct.getLong(at + 24);
      if (arrays[end] != null) {
        ends[end] = arrays[end].window(x, y, z, box);
      } else {
        Parameter.Pitched rows = Parameter.Pitched.in(struct, at + 32);
        CudaError.INVALID_VALUE.unless(rows.address() != 0 || box.isEmpty());
        CudaError.INVALID_PITCH.unless(
            rows.pitch() >= extent.widthBytes() || box.height() * box.depth() <= 1);
        ends[end] = rows.window(x, y, z, box);
      }
    }
    return new Copy(ends[0], ends[1], box, direction);
  }

  /** Reads a {@code cudaExtent}. */
  static Box box(ByteBuffer struct, int at) {
    return new Box(struct.getLong(at), struct.getLong(at + 8), struct.getLong(at + 16));
  }

  /** Its kind of memory is followed by an address on the host, one on a device, and an array. */
  private static Rows driverEnd(Call call, ByteBuffer struct, int at, boolean volume, Box box) {
    long x = struct.getLong(at);
    long y = struct.getLong(at + 8);
    long z = volume ? struct.getLong(at + 16) : 0;
    int kindAt = at + (volume ? 32 : 16);
    int kind = struct.getInt(kindAt);
    if (kind == ARRAY && !box.isEmpty()) {
      CudaArray array = call.process().handles().find(CudaArray.class, struct.getLong(kindAt + 24));
      return CudaError.INVALID_VALUE.ifNull(array).window(x, y, z, box);
    }
    CudaError.INVALID_VALUE.unless(
        kind == HOST || kind == DEVICE || kind == UNIFIED || box.isEmpty());
    long address = struct.getLong(kindAt + (kind == HOST ? 8 : 16));
    long pitch = struct.getLong(at + (volume ? 72 : 48));
    long height = volume ? struct.getLong(at + 80) : 0;
    return new Parameter.Pitched(address, pitch, 0, height).window(x, y, z, box);
  }

  private static Copy.Direction direction(ByteBuffer struct, int sourceKindAt, int targetKindAt) {
    int from = struct.getInt(sourceKindAt);
    int to = struct.getInt(targetKindAt);
    return Copy.Direction.of(from == DEVICE || from == ARRAY, to == DEVICE || to == ARRAY);
  }
}
