package org.simt.bench.exec.code;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Where device code is read from: a program's memory, or a file. */
public interface ImageBytes {
  /** If one byte of a page can be read, all of them can. */
  int PAGE_BYTES = 4096;

  /** Returns bytes in little-endian order, or throws an unchecked exception if any is unmapped. */
  ByteBuffer read(long address, int bytes);

  /** Refuses an image that is too large to be read whole. */
  static void requireSize(String name, long bytes) {
    if (bytes > Extent.MOST_BYTES) {
      throw new CodeException(
          CodeException.Reason.INVALID_IMAGE,
          name + " is larger than the limit of " + (Extent.MOST_BYTES >> 20) + " MiB");
    }
  }

  /** A file from address 0. Zeros follow it to the end of a page, so text in it has an end. */
  static ImageBytes of(String name, byte[] file) {
    long mapped = (file.length / PAGE_BYTES + 1L) * PAGE_BYTES;
    return (address, bytes) -> {
      if (address < 0 || address > mapped - bytes) {
        throw CodeException.damaged(name, "it ends too soon");
      }
      int start = (int) Math.min(address, file.length);
      return ByteBuffer.wrap(Arrays.copyOfRange(file, start, start + bytes))
          .order(ByteOrder.LITTLE_ENDIAN);
    };
  }
}
