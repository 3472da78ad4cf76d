package org.simt.bench.exec.api;

import org.simt.bench.exec.cuda.Box;
import org.simt.bench.exec.cuda.Call;
import org.simt.bench.exec.cuda.CudaError;
import org.simt.bench.exec.cuda.CudaStream;
import org.simt.bench.exec.cuda.Fill;
import org.simt.bench.exec.cuda.Rows;

/** Fills. The driver counts its widths in elements. */
final class FillCalls {
  private FillCalls() {}

  @Serves({"cudaMemset", "cuMemsetD8*"})
  static void bytes(Call call, long to, int value, long count) {
    rows(to, 0, value, count, 1, 1).run(call);
  }

  @Serves({"cudaMemsetAsync", "cuMemsetD8Async"})
  static void bytes(Call call, long to, int value, long count, CudaStream stream) {
    rows(to, 0, value, count, 1, 1).start(stream);
  }

  @Serves("cuMemsetD16*")
  static void shorts(Call call, long to, int value, long count) {
    rows(to, 0, value, count, 1, 2).run(call);
  }

  @Serves("cuMemsetD16Async")
  static void shorts(Call call, long to, int value, long count, CudaStream stream) {
    rows(to, 0, value, count, 1, 2).start(stream);
  }

  @Serves("cuMemsetD32*")
  static void ints(Call call, long to, int value, long count) {
    rows(to, 0, value, count, 1, 4).run(call);
  }

  @Serves("cuMemsetD32Async")
  static void ints(Call call, long to, int value, long count, CudaStream stream) {
    rows(to, 0, value, count, 1, 4).start(stream);
  }

  @Serves({"cudaMemset2D", "cuMemsetD2D8*"})
  static void byteRows(Call call, long to, long pitch, int value, long width, long height) {
    rows(to, pitch, value, width, height, 1).run(call);
  }

  @Serves({"cudaMemset2DAsync", "cuMemsetD2D8Async"})
  static void byteRows(
      Call call, long to, long pitch, int value, long width, long height, CudaStream stream) {
    rows(to, pitch, value, width, height, 1).start(stream);
  }

  @Serves("cuMemsetD2D16*")
  static void shortRows(Call call, long to, long pitch, int value, long width, long height) {
    rows(to, pitch, value, width, height, 2).run(call);
  }

  @Serves("cuMemsetD2D16Async")
  static void shortRows(
      Call call, long to, long pitch, int value, long width, long height, CudaStream stream) {
    rows(to, pitch, value, width, height, 2).start(stream);
  }

  @Serves("cuMemsetD2D32*")
  static void intRows(Call call, long to, long pitch, int value, long width, long height) {
    rows(to, pitch, value, width, height, 4).run(call);
  }

  @Serves("cuMemsetD2D32Async")
  static void intRows(
      Call call, long to, long pitch, int value, long width, long height, CudaStream stream) {
    rows(to, pitch, value, width, height, 4).start(stream);
  }

  @Serves("cudaMemset3D")
  static void volume(Call call, Parameter.Pitched to, int value, Box box) {
    new Fill(to.rows(), box, value, 1).run(call);
  }

  @Serves("cudaMemset3DAsync")
  static void volume(Call call, Parameter.Pitched to, int value, Box box, CudaStream stream) {
    new Fill(to.rows(), box, value, 1).start(stream);
  }

  static Fill rows(long to, long pitch, int value, long width, long height, int elementBytes) {
    CudaError.INVALID_VALUE.unless(width >= 0 && width <= Long.MAX_VALUE / elementBytes);
    return new Fill(
        new Rows(to, pitch, 0), new Box(width * elementBytes, height, 1), value, elementBytes);
  }
}
