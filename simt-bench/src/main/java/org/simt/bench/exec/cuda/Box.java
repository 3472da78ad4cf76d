package org.simt.bench.exec.cuda;

/** The size of a copy or a fill: slices of rows of bytes. */
public record Box(long widthBytes, long height, long depth) {
  public static Box of(long bytes) {
    return new Box(bytes, 1, 1);
  }

  public boolean isEmpty() {
    return widthBytes == 0 || height == 0 || depth == 0;
  }

  long bytes() {
    return widthBytes * height * depth;
  }
}
