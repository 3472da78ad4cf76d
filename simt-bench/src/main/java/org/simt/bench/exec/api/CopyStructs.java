package org.simt.bench.exec.api;

import java.nio.ByteBuffer;
import java.util.List;
import org.simt.bench.exec.channel.Pointer;
import org.simt.bench.exec.cuda.Box;
import org.simt.bench.exec.cuda.Copy;
import org.simt.bench.exec.cuda.CudaError;
import org.simt.bench.exec.cuda.Rows;

/** The structs that describe a copy of several rows. Those that name an array are refused. */
final class CopyStructs {
  private static final int HOST = 1;
  private static final int DEVICE = 2;
  private static final int UNIFIED = 4;

  private CopyStructs() {}

  /** {@code cudaMemcpy3DParms}: for each end an array, a position and rows; a box; a direction. */
  static Copy runtime(Pointer parameters) {
    ByteBuffer struct = parameters.read(160);
    Box box = box(struct, 128);
    return new Copy(
        pitchedEnd(struct, 0, box),
        pitchedEnd(struct, 64, box),
        box,
        Copy.Direction.of(struct.getInt(152)));
  }

  /** {@code cudaMemcpy3DPeerParms}, in which each end is followed by its device. */
  static Copy runtimePeer(Pointer parameters) {
    ByteBuffer struct = parameters.read(168);
    Box box = box(struct, 144);
    return new Copy(
        pitchedEnd(struct, 0, box),
        pitchedEnd(struct, 72, box),
        box,
        Copy.Direction.DEVICE_TO_DEVICE);
  }

  /** {@code CUDA_MEMCPY2D}: for each end x, y, a kind, three addresses and a pitch; then a size. */
  static Copy driver2d(Pointer parameters) {
    ByteBuffer struct = parameters.read(128);
    Box box = new Box(struct.getLong(112), struct.getLong(120), 1);
    Rows[] ends = new Rows[2];
    for (int end = 0, at = 0; end < 2; end++, at += 56) {
      Parameter.Pitched rows =
          new Parameter.Pitched(address(struct, at + 16, box), struct.getLong(at + 48), 0, 0);
      ends[end] = rows.window(struct.getLong(at), struct.getLong(at + 8), 0, box);
    }
    return new Copy(ends[0], ends[1], box, direction(struct, 16, 72));
  }

  /** {@code CUDA_MEMCPY3D} and its peer form, whose ends also have z, a level and a height. */
  static Copy driver3d(Pointer parameters) {
    ByteBuffer struct = parameters.read(200);
    Box box = box(struct, 176);
    Rows[] ends = new Rows[2];
    for (int end = 0, at = 0; end < 2; end++, at += 88) {
      Parameter.Pitched rows =
          new Parameter.Pitched(
              address(struct, at + 32, box), struct.getLong(at + 72), 0, struct.getLong(at + 80));
      ends[end] =
          rows.window(struct.getLong(at), struct.getLong(at + 8), struct.getLong(at + 16), box);
    }
    return new Copy(ends[0], ends[1], box, direction(struct, 32, 120));
  }

  /** Returns a {@code cudaMemcpy3DParms}, whose positions are part of its addresses. */
  static ByteBuffer forRuntime(Copy copy) {
    ByteBuffer struct = Pointer.buffer(160);
    for (Rows end : List.of(copy.from(), copy.to())) {
      struct.position(struct.position() + 32).putLong(end.address()).putLong(end.pitch());
      struct.putLong(0).putLong(heightOf(end));
    }
    return put(copy.box(), struct)
        .putInt(List.of(Copy.Direction.values()).indexOf(copy.direction()));
  }

  /** Returns a {@code CUDA_MEMCPY3D}, likewise. */
  static ByteBuffer forDriver(Copy copy) {
    ByteBuffer struct = Pointer.buffer(200);
    Copy.Direction direction = copy.direction();
    int otherwise = direction == Copy.Direction.DEFAULT ? UNIFIED : HOST;
    for (int at : new int[] {0, 88}) {
      Rows end = at == 0 ? copy.from() : copy.to();
      int kind = (at == 0 ? direction.isFromDevice() : direction.isToDevice()) ? DEVICE : otherwise;
      struct.putInt(at + 32, kind).putLong(at + (kind == HOST ? 40 : 48), end.address());
      struct.position(at + 72).putLong(end.pitch()).putLong(heightOf(end));
    }
    return put(copy.box(), struct);
  }

  private static long heightOf(Rows rows) {
    return rows.pitch() == 0 ? 0 : rows.slicePitch() / rows.pitch();
  }

  private static ByteBuffer put(Box box, ByteBuffer struct) {
    return struct.putLong(box.widthBytes()).putLong(box.height()).putLong(box.depth());
  }

  private static Rows pitchedEnd(ByteBuffer struct, int at, Box box) {
    CudaError.INVALID_VALUE.unless(struct.getLong(at) == 0);
    Parameter.Pitched rows = Parameter.Pitched.in(struct, at + 32);
    CudaError.INVALID_PITCH.unless(
        rows.pitch() >= box.widthBytes() || box.height() * box.depth() <= 1);
    return rows.window(
        struct.getLong(at + 8), struct.getLong(at + 16), struct.getLong(at + 24), box);
  }

  /** Reads a {@code cudaExtent}. */
  static Box box(ByteBuffer struct, int at) {
    return new Box(struct.getLong(at), struct.getLong(at + 8), struct.getLong(at + 16));
  }

  /** A kind of memory is followed by an address on the host, and by one on a device. */
  private static long address(ByteBuffer struct, int kindAt, Box box) {
    int kind = struct.getInt(kindAt);
    CudaError.INVALID_VALUE.unless(
        kind == HOST || kind == DEVICE || kind == UNIFIED || box.isEmpty());
    return struct.getLong(kindAt + (kind == HOST ? 8 : 16));
  }

  private static Copy.Direction direction(ByteBuffer struct, int sourceKindAt, int targetKindAt) {
    return Copy.Direction.of(
        struct.getInt(sourceKindAt) == DEVICE, struct.getInt(targetKindAt) == DEVICE);
  }
}
