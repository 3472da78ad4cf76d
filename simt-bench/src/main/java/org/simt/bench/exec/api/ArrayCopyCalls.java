package org.simt.bench.exec.api;

import static org.simt.bench.exec.cuda.Copy.Direction.DEFAULT;
import static org.simt.bench.exec.cuda.Copy.Direction.DEVICE_TO_DEVICE;
import static org.simt.bench.exec.cuda.Copy.Direction.DEVICE_TO_HOST;
import static org.simt.bench.exec.cuda.Copy.Direction.HOST_TO_DEVICE;

import org.simt.bench.exec.cuda.Box;
import org.simt.bench.exec.cuda.Call;
import org.simt.bench.exec.cuda.Copy;
import org.simt.bench.exec.cuda.CudaArray;
import org.simt.bench.exec.cuda.CudaError;
import org.simt.bench.exec.cuda.CudaStream;
import org.simt.bench.exec.cuda.Rows;

/**
 * The copies that take a CUDA array as an argument. They reach only its first slice, and their x
 * and widths count bytes.
 */
final class ArrayCopyCalls {
  private ArrayCopyCalls() {}

  @Serves("cudaMemcpy2DToArray")
  static void rowsTo(
      Call call,
      CudaArray to,
      long x,
      long y,
      long from,
      long pitch,
      long width,
      long height,
      int kind) {
    intoRows(to, x, y, from, pitch, new Box(width, height, 1), kind).run(call);
  }

  @Serves("cudaMemcpy2DToArrayAsync")
  static void rowsTo(
      Call call,
      CudaArray to,
      long x,
      long y,
      long from,
      long pitch,
      long width,
      long height,
      int kind,
      CudaStream stream) {
    intoRows(to, x, y, from, pitch, new Box(width, height, 1), kind).start(call, stream);
  }

  @Serves("cudaMemcpy2DFromArray")
  static void rowsFrom(
      Call call,
      long to,
      long pitch,
      CudaArray from,
      long x,
      long y,
      long width,
      long height,
      int kind) {
    outOfRows(to, pitch, from, x, y, new Box(width, height, 1), kind).run(call);
  }

  @Serves("cudaMemcpy2DFromArrayAsync")
  static void rowsFrom(
      Call call,
      long to,
      long pitch,
      CudaArray from,
      long x,
      long y,
      long width,
      long height,
      int kind,
      CudaStream stream) {
    outOfRows(to, pitch, from, x, y, new Box(width, height, 1), kind).start(call, stream);
  }

  @Serves("cudaMemcpy2DArrayToArray")
  static void rowsBetween(
      Call call,
      CudaArray to,
      long toX,
      long toY,
      CudaArray from,
      long x,
      long y,
      long width,
      long height,
      int kind) {
    Box box = new Box(width, height, 1);
    copy(from.window(x, y, 0, box), to.window(toX, toY, 0, box), box, kind).run(call);
  }

  @Serves("cudaMemcpyToArray")
  static void runTo(Call call, CudaArray to, long x, long y, long from, long bytes, int kind) {
    copy(Rows.at(from), to.run(x, y, bytes), Box.of(bytes), kind).run(call);
  }

  @Serves("cudaMemcpyToArrayAsync")
  static void runTo(
      Call call, CudaArray to, long x, long y, long from, long bytes, int kind, CudaStream stream) {
    copy(Rows.at(from), to.run(x, y, bytes), Box.of(bytes), kind).start(call, stream);
  }

  @Serves("cudaMemcpyFromArray")
  static void runFrom(Call call, long to, CudaArray from, long x, long y, long bytes, int kind) {
    copy(from.run(x, y, bytes), Rows.at(to), Box.of(bytes), kind).run(call);
  }

  @Serves("cudaMemcpyFromArrayAsync")
  static void runFrom(
      Call call, long to, CudaArray from, long x, long y, long bytes, int kind, CudaStream stream) {
    copy(from.run(x, y, bytes), Rows.at(to), Box.of(bytes), kind).start(call, stream);
  }

  @Serves("cudaMemcpyArrayToArray")
  static void runBetween(
      Call call,
      CudaArray to,
      long toX,
      long toY,
      CudaArray from,
      long x,
      long y,
      long bytes,
      int kind) {
    copy(from.run(x, y, bytes), to.run(toX, toY, bytes), Box.of(bytes), kind).run(call);
  }

  @Serves("cuMemcpyHtoA*")
  static void upload(Call call, CudaArray to, long x, long from, long bytes) {
    new Copy(Rows.at(from), firstRow(to, x, bytes), Box.of(bytes), HOST_TO_DEVICE).run(call);
  }

  @Serves("cuMemcpyHtoAAsync*")
  static void upload(Call call, CudaArray to, long x, long from, long bytes, CudaStream stream) {
    new Copy(Rows.at(from), firstRow(to, x, bytes), Box.of(bytes), HOST_TO_DEVICE)
        .start(call, stream);
  }

  @Serves("cuMemcpyAtoH*")
  static void download(Call call, long to, CudaArray from, long x, long bytes) {
    new Copy(firstRow(from, x, bytes), Rows.at(to), Box.of(bytes), DEVICE_TO_HOST).run(call);
  }

  @Serves("cuMemcpyAtoHAsync*")
  static void download(Call call, long to, CudaArray from, long x, long bytes, CudaStream stream) {
    new Copy(firstRow(from, x, bytes), Rows.at(to), Box.of(bytes), DEVICE_TO_HOST)
        .start(call, stream);
  }

  @Serves("cuMemcpyDtoA*")
  static void fromDevice(Call call, CudaArray to, long x, long from, long bytes) {
    new Copy(Rows.at(from), firstRow(to, x, bytes), Box.of(bytes), DEVICE_TO_DEVICE).run(call);
  }

  @Serves("cuMemcpyAtoD*")
  static void toDevice(Call call, long to, CudaArray from, long x, long bytes) {
    new Copy(firstRow(from, x, bytes), Rows.at(to), Box.of(bytes), DEVICE_TO_DEVICE).run(call);
  }

  @Serves("cuMemcpyAtoA*")
  static void between(Call call, CudaArray to, long toX, CudaArray from, long x, long bytes) {
    new Copy(firstRow(from, x, bytes), firstRow(to, toX, bytes), Box.of(bytes), DEVICE_TO_DEVICE)
        .run(call);
  }

  private static Copy intoRows(
      CudaArray to, long x, long y, long from, long pitch, Box box, int kind) {
    return copy(linear(from, pitch, box), to.window(x, y, 0, box), box, kind);
  }

  private static Copy outOfRows(
      long to, long pitch, CudaArray from, long x, long y, Box box, int kind) {
    Rows target = linear(to, pitch, box);
    return copy(from.window(x, y, 0, box), target, box, kind);
  }

  private static Rows linear(long address, long pitch, Box box) {
    if (!box.isEmpty() && pitch < box.widthBytes()) {
      CudaError.INVALID_PITCH.unless(box.height() == 1);
      CudaError.INVALID_VALUE.unless(pitch == 0);
    }
    return new Rows(address, pitch, 0);
  }

  private static Rows firstRow(CudaArray array, long x, long bytes) {
    return array.window(x, 0, 0, Box.of(bytes));
  }

  /** The kind must put each array on a device. */
  private static Copy copy(Rows from, Rows to, Box box, int kind) {
    Copy.Direction direction = Copy.Direction.of(kind);
    CudaError.INVALID_COPY_DIRECTION.unless(
        direction == DEFAULT
            || ((from.array() == null || direction.isFromDevice())
                && (to.array() == null || direction.isToDevice())));
    return new Copy(from, to, box, direction);
  }
}
