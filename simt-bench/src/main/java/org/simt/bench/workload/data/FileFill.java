package org.simt.bench.workload.data;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.simt.bench.io.FileErrors;
import org.simt.bench.io.Snapshot;

/** Elements from a NumPy file, in the order of {@code ravel()}, or from a file of raw bytes. */
public final class FileFill implements Fill {
  private final Snapshot snapshot;
  private final Path file;
  private final long sizeBytes;
  private final byte[] header;
  private final Layout layout;

  /**
   * Looks at a file and checks that it holds {@code type}, which only a NumPy file can do without.
   *
   * @param raw whether the user has said that its bytes are the elements, whatever they look like
   */
  public FileFill(Snapshot snapshot, Path file, @Nullable ElementType type, boolean raw) {
    this.snapshot = snapshot;
    this.file = file;
    byte[] start = snapshot.start(file, Npy.MAX_HEADER_BYTES);
    sizeBytes = snapshot.size(file);
    layout =
        !raw && Npy.isArray(file, start)
            ? Npy.layout(file, start, sizeBytes, type)
            : RawBytes.layout(file, start, sizeBytes, type, raw);
    header = Arrays.copyOf(start, layout.offsetBytes());
  }

  public Path file() {
    return file;
  }

  /** The type of the file's elements. */
  public ElementType type() {
    return layout.type();
  }

  /** How many elements the file holds. */
  public long count() {
    return layout.count();
  }

  @Override
  public void pour(Consumer<Elements> filling) {
    snapshot.scan(
        file,
        in -> {
          if (snapshot.size(file) != sizeBytes || !Arrays.equals(header, next(in, header.length))) {
            throw Snapshot.changed(file);
          }
          filling.accept(layout.fortranShape().isEmpty() ? inOrder(in) : transposed(in));
        });
  }

  private Elements inOrder(InputStream in) {
    return (type, first, chunk) -> chunk.put(littleEndian(next(in, chunk.remaining())));
  }

  private Elements transposed(InputStream in) {
    int size = type().bytes();
    byte[] stored = littleEndian(next(in, (int) (count() * size)));
    return (type, first, chunk) -> {
      for (long index = first; chunk.hasRemaining(); index++) {
        chunk.put(stored, (int) (layout.storedIndex(index) * size), size);
      }
    };
  }

  private byte[] next(InputStream in, int count) {
    byte[] bytes = new byte[count];
    try {
      // In pieces, since a file's stream takes as much native memory as one read asks for.
      for (int at = 0, piece; at < count; at += piece) {
        piece = in.read(bytes, at, Math.min(count - at, 1 << 20));
        if (piece < 0) {
          throw Snapshot.changed(file);
        }
      }
      return bytes;
    } catch (IOException e) {
      throw FileErrors.cannotRead(file, e);
    }
  }

  private byte[] littleEndian(byte[] elements) {
    int size = type().bytes();
    for (int at = 0; layout.bigEndian() && at < elements.length; at += size) {
      for (int low = at, high = at + size - 1; low < high; low++, high--) {
        byte held = elements[low];
        elements[low] = elements[high];
        elements[high] = held;
      }
    }
    return elements;
  }
}
