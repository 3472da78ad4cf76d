package org.simt.bench.exec.cuda;

import java.nio.ByteBuffer;

/** CUDA's {@code dim3}. Its sizes are unsigned, so a negative one here is a very large one. */
public record Dim3(int x, int y, int z) {
  public static final Dim3 ZERO = new Dim3(0, 0, 0);

  public static Dim3 in(ByteBuffer struct, int offset) {
    return new Dim3(struct.getInt(offset), struct.getInt(offset + 4), struct.getInt(offset + 8));
  }
}
