package org.simt.bench.exec.cuda;

import org.jspecify.annotations.Nullable;

/**
 * Where one end of a copy lies, or the target of a fill.
 *
 * @param pitch the bytes from the start of one row to the next
 * @param slicePitch the same for slices
 * @param array null for linear memory. An array's addresses count its bytes as if it were dense
 */
public record Rows(long address, long pitch, long slicePitch, @Nullable CudaArray array) {
  /** Rows of linear memory. */
  public Rows(long address, long pitch, long slicePitch) {
    this(address, pitch, slicePitch, null);
  }

  /** A single row. */
  public static Rows at(long address) {
    return new Rows(address, 0, 0);
  }

  public long offsetOf(long row, long slice) {
    return row * pitch + slice * slicePitch;
  }

  /** The bytes from the start of a box's first row to the end of its last. No two may overlap. */
  long spanOf(Box box) {
    return span(span(box.widthBytes(), box.height(), pitch), box.depth(), slicePitch);
  }

  private static long span(long partBytes, long parts, long apart) {
    CudaError.INVALID_VALUE.unless(
        partBytes > 0
            && (parts == 1
                || (parts > 1 && apart >= partBytes && apart <= Long.MAX_VALUE / parts)));
    return (parts - 1) * apart + partBytes;
  }
}
