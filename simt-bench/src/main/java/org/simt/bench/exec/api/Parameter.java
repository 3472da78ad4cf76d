package org.simt.bench.exec.api;

import java.nio.ByteBuffer;
import java.util.Map;
import java.util.Set;
import org.simt.bench.exec.channel.Pointer;
import org.simt.bench.exec.cuda.Box;
import org.simt.bench.exec.cuda.Call;
import org.simt.bench.exec.cuda.CudaError;
import org.simt.bench.exec.cuda.CudaPool;
import org.simt.bench.exec.cuda.CudaStream;
import org.simt.bench.exec.cuda.Dim3;
import org.simt.bench.exec.cuda.Executable;
import org.simt.bench.exec.cuda.Graph;
import org.simt.bench.exec.cuda.GraphNode;
import org.simt.bench.exec.cuda.Handle;
import org.simt.bench.exec.cuda.Location;
import org.simt.bench.exec.cuda.PhysicalMemory;
import org.simt.bench.exec.cuda.Rows;
import org.simt.bench.exec.cuda.UserObject;

/**
 * How a Java parameter is made from the words of a call. It may be an {@code int}, a {@code long},
 * a {@link Pointer}, a kind of {@link Handle}, or one of the structs that CUDA passes by value.
 */
record Parameter(int words, Reader reader) {
  /** Takes a parameter's words from the start of an array. */
  interface Reader {
    Object read(Call call, long[] words);
  }

  /** {@code cudaPitchedPtr}. */
  record Pitched(long address, long pitch, long width, long height) {
    static Pitched in(ByteBuffer struct, int at) {
      return new Pitched(
          struct.getLong(at),
          struct.getLong(at + 8),
          struct.getLong(at + 16),
          struct.getLong(at + 24));
    }

    /** Returns the rows of a box that starts at a position, and must not reach into the next. */
    Rows window(long xBytes, long y, long z, Box box) {
      CudaError.INVALID_VALUE.unless(
          box.isEmpty()
              || ((box.height() == 1 || xBytes + box.widthBytes() <= pitch)
                  && (box.depth() == 1 || y + box.height() <= height)));
      return new Rows(address + rows().offsetOf(y, z) + xBytes, pitch, pitch * height);
    }

    Rows rows() {
      return new Rows(address, pitch, pitch * height);
    }
  }

  private static final Map<Class<?>, Parameter> PLAIN =
      Map.of(
          int.class, new Parameter(1, (call, w) -> (int) w[0]),
          long.class, new Parameter(1, (call, w) -> w[0]),
          Pointer.class, new Parameter(1, (call, w) -> call.at(w[0])),
          CudaStream.class, new Parameter(1, (call, w) -> call.stream(w[0])),
          Location.class, new Parameter(1, (call, w) -> Location.of(w[0])),
          Dim3.class,
              new Parameter(2, (call, w) -> new Dim3((int) w[0], (int) (w[0] >> 32), (int) w[1])),
          Box.class, new Parameter(3, (call, w) -> new Box(w[0], w[1], w[2])),
          Pitched.class, new Parameter(4, (call, w) -> new Pitched(w[0], w[1], w[2], w[3])));

  /** The handles of which a wrong one is an invalid value. */
  private static final Set<Class<?>> VALUES =
      Set.of(
          CudaPool.class,
          Executable.class,
          Graph.class,
          GraphNode.class,
          PhysicalMemory.class,
          UserObject.class);

  static Parameter of(Class<?> type) {
    Parameter plain = PLAIN.get(type);
    if (plain != null) {
      return plain;
    }
    Class<? extends Handle> kind = type.asSubclass(Handle.class);
    CudaError unknown = VALUES.contains(kind) ? CudaError.INVALID_VALUE : CudaError.INVALID_HANDLE;
    return new Parameter(1, (call, w) -> unknown.ifNull(call.process().handles().find(kind, w[0])));
  }
}
