package org.simt.bench.exec.api;

import org.simt.bench.exec.channel.Pointer;
import org.simt.bench.exec.cuda.Call;
import org.simt.bench.exec.cuda.Copy;
import org.simt.bench.exec.cuda.Copy.Direction;
import org.simt.bench.exec.cuda.CudaError;
import org.simt.bench.exec.cuda.CudaStream;
import org.simt.runtime.Region;

/** The runtime's calls on {@code __device__}, {@code __constant__} and managed variables. */
final class SymbolCalls {
  private SymbolCalls() {}

  @Serves("cudaMemcpyToSymbol")
  static void write(Call call, long symbol, long from, long bytes, long offset, int kind) {
    to(call, symbol, from, bytes, offset, kind).run(call);
  }

  @Serves("cudaMemcpyToSymbolAsync")
  static void write(
      Call call, long symbol, long from, long bytes, long offset, int kind, CudaStream stream) {
    to(call, symbol, from, bytes, offset, kind).start(call, stream);
  }

  @Serves("cudaMemcpyFromSymbol")
  static void read(Call call, long to, long symbol, long bytes, long offset, int kind) {
    from(call, to, symbol, bytes, offset, kind).run(call);
  }

  @Serves("cudaMemcpyFromSymbolAsync")
  static void read(
      Call call, long to, long symbol, long bytes, long offset, int kind, CudaStream stream) {
    from(call, to, symbol, bytes, offset, kind).start(call, stream);
  }

  @Serves("cudaGetSymbolAddress")
  static void getAddress(Call call, Pointer address, long symbol) {
    address.putLong(call.process().registrations().variable(call, symbol).address());
  }

  @Serves("cudaGetSymbolSize")
  static void getSize(Call call, Pointer bytes, long symbol) {
    bytes.putLong(call.process().registrations().variable(call, symbol).sizeBytes());
  }

  static Copy to(Call call, long symbol, long from, long bytes, long offset, int kind) {
    long to = addressIn(call, symbol, offset, bytes);
    Direction direction = Direction.of(kind);
    CudaError.INVALID_COPY_DIRECTION.unless(
        direction.isToDevice() || direction == Direction.DEFAULT);
    return Copy.of(to, from, bytes, direction);
  }

  static Copy from(Call call, long to, long symbol, long bytes, long offset, int kind) {
    long from = addressIn(call, symbol, offset, bytes);
    Direction direction = Direction.of(kind);
    CudaError.INVALID_COPY_DIRECTION.unless(
        direction.isFromDevice() || direction == Direction.DEFAULT);
    return Copy.of(to, from, bytes, direction);
  }

  private static long addressIn(Call call, long symbol, long offset, long bytes) {
    Region variable = call.process().registrations().variable(call, symbol);
    CudaError.INVALID_VALUE.unless(
        offset >= 0 && bytes >= 0 && bytes <= variable.sizeBytes() - offset);
    return variable.address() + offset;
  }
}
