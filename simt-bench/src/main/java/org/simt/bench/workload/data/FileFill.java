package org.simt.bench.workload.data;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.simt.bench.io.FileErrors;
import org.simt.diagnostic.InvalidInputException;

/**
 * Elements from a NumPy file, in the order of {@code ravel()}, or from a file of raw bytes.
 *
 * @param offsetBytes where the elements start
 * @param fortranShape the array's shape if it is stored first index fastest; else empty
 */
public record FileFill(
    Path file,
    ElementType type,
    long offsetBytes,
    long count,
    boolean bigEndian,
    List<Long> fortranShape)
    implements Fill {

  /**
   * Looks at a file and checks that it holds {@code type}, which only a NumPy file can do without.
   */
  public static FileFill open(Path file, @Nullable ElementType type) {
    try {
      long size = Files.size(file);
      if (!Files.isRegularFile(file)) {
        throw new InvalidInputException(file + ": is not a plain file");
      }
      if (file.toString().toLowerCase(Locale.ROOT).endsWith(".npy")) {
        return Npy.open(file, type);
      }
      if (type == null) {
        throw new InvalidInputException(file + ": raw bytes need a type");
      }
      if (size % type.bytes() != 0) {
        throw new InvalidInputException(
            file + ": its " + size + " bytes are not a whole number of " + type + " elements");
      }
      return new FileFill(file, type, 0, size / type.bytes(), false, List.of());
    } catch (IOException e) {
      throw FileErrors.cannotRead(file, e);
    }
  }

  @Override
  public void write(ElementType type, long first, ByteBuffer chunk) {
    int start = chunk.position();
    try (FileChannel channel = FileChannel.open(file)) {
      if (fortranShape.isEmpty()) {
        readInOrder(channel, offsetBytes + first * type.bytes(), chunk);
      } else {
        readTransposed(channel, type.bytes(), first, chunk);
      }
    } catch (IOException e) {
      throw FileErrors.cannotRead(file, e);
    }
    for (int at = start; bigEndian && at < chunk.limit(); at += type.bytes()) {
      reverse(chunk, at, at + type.bytes() - 1);
    }
  }

  private static void readInOrder(FileChannel channel, long position, ByteBuffer chunk)
      throws IOException {
    channel.position(position);
    while (chunk.hasRemaining()) {
      if (channel.read(chunk) < 0) {
        throw new EOFException("it has shrunk since the workload was read");
      }
    }
  }

  private void readTransposed(FileChannel channel, int elementBytes, long first, ByteBuffer chunk)
      throws IOException {
    ByteBuffer stored =
        channel.map(FileChannel.MapMode.READ_ONLY, offsetBytes, count * elementBytes);
    for (long index = first; chunk.hasRemaining(); index++) {
      int at = (int) (storedIndex(index) * elementBytes);
      for (int i = 0; i < elementBytes; i++) {
        chunk.put(stored.get(at + i));
      }
    }
  }

  private long storedIndex(long index) {
    long rest = index;
    long stored = 0;
    for (int axis = fortranShape.size() - 1; axis >= 0; axis--) {
      long length = fortranShape.get(axis);
      stored = stored * length + rest % length;
      rest /= length;
    }
    return stored;
  }

  private static void reverse(ByteBuffer bytes, int first, int last) {
    for (int low = first, high = last; low < high; low++, high--) {
      byte held = bytes.get(low);
      bytes.put(low, bytes.get(high)).put(high, held);
    }
  }
}
