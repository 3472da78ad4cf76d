package org.simt.bench.exec.cuda;

/**
 * Where one end of a copy lies, or the target of a fill.
 *
 * @param pitch the bytes from the start of one row to the next
 * @param slicePitch the same for slices
 */
public record Rows(long address, long pitch, long slicePitch) {
  /** A single row. */
  public static Rows at(long address) {
    return new Rows(address, 0, 0);
  }

  /** Returns the rows that start so many bytes, rows and slices further on. */
  public Rows from(long xBytes, long y, long z) {
    return new Rows(address + offsetOf(y, z) + xBytes, pitch, slicePitch);
  }

  long offsetOf(long row, long slice) {
    return row * pitch + slice * slicePitch;
  }

  /** The bytes from the start of a box's first row to the end of its last. */
  long spanOf(Box box) {
    CudaError.INVALID_VALUE.unless(
        (box.widthBytes() | box.height() | box.depth() | pitch | slicePitch) >= 0
            && (box.height() == 1 || pitch >= box.widthBytes())
            && (box.depth() == 1
                || slicePitch
                    >= (double) pitch * (double) (box.height() - 1) + (double) box.widthBytes())
            && (double) pitch * (double) box.height()
                    + (double) slicePitch * (double) box.depth()
                    + (double) box.widthBytes()
                < 0x1p62);
    return offsetOf(box.height() - 1, box.depth() - 1) + box.widthBytes();
  }
}
