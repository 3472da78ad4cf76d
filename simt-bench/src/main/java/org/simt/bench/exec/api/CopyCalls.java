package org.simt.bench.exec.api;

import static org.simt.bench.exec.cuda.Copy.Direction.DEFAULT;
import static org.simt.bench.exec.cuda.Copy.Direction.DEVICE_TO_DEVICE;
import static org.simt.bench.exec.cuda.Copy.Direction.DEVICE_TO_HOST;
import static org.simt.bench.exec.cuda.Copy.Direction.HOST_TO_DEVICE;

import java.util.List;
import org.simt.bench.exec.channel.Pointer;
import org.simt.bench.exec.cuda.Box;
import org.simt.bench.exec.cuda.Call;
import org.simt.bench.exec.cuda.Copy;
import org.simt.bench.exec.cuda.CudaContext;
import org.simt.bench.exec.cuda.CudaError;
import org.simt.bench.exec.cuda.CudaStream;
import org.simt.bench.exec.cuda.Rows;

/** Copies. Each comes in a form that blocks, and in one that takes a stream. */
final class CopyCalls {
  private CopyCalls() {}

  @Serves("cudaMemcpy")
  static void copy(Call call, long to, long from, long bytes, int kind) {
    Copy.of(to, from, bytes, Copy.Direction.of(kind)).run(call);
  }

  @Serves("cudaMemcpyAsync")
  static void copy(Call call, long to, long from, long bytes, int kind, CudaStream stream) {
    Copy.of(to, from, bytes, Copy.Direction.of(kind)).start(call, stream);
  }

  @Serves("cuMemcpy")
  static void anywhere(Call call, long to, long from, long bytes) {
    Copy.of(to, from, bytes, DEFAULT).run(call);
  }

  @Serves("cuMemcpyAsync")
  static void anywhere(Call call, long to, long from, long bytes, CudaStream stream) {
    Copy.of(to, from, bytes, DEFAULT).start(call, stream);
  }

  @Serves("cuMemcpyHtoD*")
  static void upload(Call call, long to, long from, long bytes) {
    Copy.of(to, from, bytes, HOST_TO_DEVICE).run(call);
  }

  @Serves("cuMemcpyHtoDAsync*")
  static void upload(Call call, long to, long from, long bytes, CudaStream stream) {
    Copy.of(to, from, bytes, HOST_TO_DEVICE).start(call, stream);
  }

  @Serves("cuMemcpyDtoH*")
  static void download(Call call, long to, long from, long bytes) {
    Copy.of(to, from, bytes, DEVICE_TO_HOST).run(call);
  }

  @Serves("cuMemcpyDtoHAsync*")
  static void download(Call call, long to, long from, long bytes, CudaStream stream) {
    Copy.of(to, from, bytes, DEVICE_TO_HOST).start(call, stream);
  }

  @Serves("cuMemcpyDtoD*")
  static void onDevices(Call call, long to, long from, long bytes) {
    Copy.of(to, from, bytes, DEVICE_TO_DEVICE).run(call);
  }

  @Serves("cuMemcpyDtoDAsync*")
  static void onDevices(Call call, long to, long from, long bytes, CudaStream stream) {
    Copy.of(to, from, bytes, DEVICE_TO_DEVICE).start(call, stream);
  }

  /** It follows the default streams of both GPUs, and they follow it. */
  @Serves({"cudaMemcpyPeer", "cuMemcpyPeer"})
  static void peer(Call call, long to, long target, long from, long source, long bytes) {
    List<CudaContext> ends = List.of(peerOf(call, target), peerOf(call, source));
    CudaStream stream = call.stream(0);
    ends.forEach(end -> stream.waitFor(end.legacyStream().end()));
    onDevices(call, to, from, bytes);
    ends.forEach(end -> end.legacyStream().waitFor(stream.end()));
  }

  @Serves({"cudaMemcpyPeerAsync", "cuMemcpyPeerAsync"})
  static void peer(
      Call call, long to, long target, long from, long source, long bytes, CudaStream stream) {
    peerOf(call, target);
    peerOf(call, source);
    onDevices(call, to, from, bytes, stream);
  }

  @Serves("cudaMemcpy2D")
  static void rows(
      Call call,
      long to,
      long toPitch,
      long from,
      long fromPitch,
      long width,
      long height,
      int kind) {
    rowsOf(new Rows(from, fromPitch, 0), new Rows(to, toPitch, 0), new Box(width, height, 1), kind)
        .run(call);
  }

  @Serves("cudaMemcpy2DAsync")
  static void rows(
      Call call,
      long to,
      long toPitch,
      long from,
      long fromPitch,
      long width,
      long height,
      int kind,
      CudaStream stream) {
    rowsOf(new Rows(from, fromPitch, 0), new Rows(to, toPitch, 0), new Box(width, height, 1), kind)
        .start(call, stream);
  }

  @Serves({"cuMemcpy2D*", "cuMemcpy2DUnaligned*"})
  static void describedRows(Call call, Pointer parameters) {
    CopyStructs.driver2d(call, parameters).run(call);
  }

  @Serves("cuMemcpy2DAsync*")
  static void describedRows(Call call, Pointer parameters, CudaStream stream) {
    CopyStructs.driver2d(call, parameters).start(call, stream);
  }

  @Serves({"cudaMemcpy3D", "cuMemcpy3D*", "cuMemcpy3DPeer"})
  static void volume(Call call, Pointer parameters) {
    volumeOf(call, parameters).run(call);
  }

  @Serves({"cudaMemcpy3DAsync", "cuMemcpy3DAsync*", "cuMemcpy3DPeerAsync"})
  static void volume(Call call, Pointer parameters, CudaStream stream) {
    volumeOf(call, parameters).start(call, stream);
  }

  @Serves("cudaMemcpy3DPeer")
  static void peerVolume(Call call, Pointer parameters) {
    CopyStructs.runtimePeer(call, parameters).run(call);
    call.stream(0).synchronize(call);
  }

  @Serves("cudaMemcpy3DPeerAsync")
  static void peerVolume(Call call, Pointer parameters, CudaStream stream) {
    CopyStructs.runtimePeer(call, parameters).start(call, stream);
  }

  static Copy volumeOf(Call call, Pointer parameters) {
    return call.isRuntime()
        ? CopyStructs.runtime(call, parameters)
        : CopyStructs.driver3d(call, parameters);
  }

  private static Copy rowsOf(Rows from, Rows to, Box box, int kind) {
    CudaError.INVALID_PITCH.unless(
        box.isEmpty() || box.widthBytes() <= Math.min(from.pitch(), to.pitch()));
    return new Copy(from, to, box, Copy.Direction.of(kind));
  }

  /** The runtime names a peer by its number, and the driver by a context. */
  static CudaContext peerOf(Call call, long peer) {
    CudaContext context =
        call.isRuntime() ? call.process().primary((int) peer) : ContextCalls.named(call, peer);
    context.activate();
    return context;
  }
}
