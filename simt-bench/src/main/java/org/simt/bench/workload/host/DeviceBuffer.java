package org.simt.bench.workload.host;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import org.simt.DeviceBytes;
import org.simt.bench.io.Sha256;
import org.simt.bench.io.WholeFile;
import org.simt.bench.workload.data.Fill;
import org.simt.bench.workload.data.Npy;
import org.simt.bench.workload.spec.BufferSpec;

/** A workload's buffer on the GPU. It is copied in chunks that stay in the host's cache. */
public record DeviceBuffer(BufferSpec spec, DeviceBytes memory) {
  private static final int CHUNK_BYTES = 1 << 18;

  /** The hash of the buffer's bytes. */
  public String sha256() {
    Sha256 hash = new Sha256();
    ByteBuffer chunk = newChunk();
    for (long at = 0; at < spec.bytes(); at += CHUNK_BYTES) {
      hash.add(read(at, chunk));
    }
    return hash.hex();
  }

  /** The sum of the elements' absolute values. */
  public double sumOfMagnitudes() {
    double sum = 0;
    ByteBuffer chunk = newChunk();
    for (long at = 0; at < spec.bytes(); at += CHUNK_BYTES) {
      for (read(at, chunk); chunk.hasRemaining(); ) {
        sum += Math.abs(spec.type().getDouble(chunk));
      }
    }
    return sum;
  }

  /** One element, as the nearest double. */
  public double get(long index) {
    int bytes = spec.type().bytes();
    ByteBuffer element = ByteBuffer.allocate(bytes).order(ByteOrder.LITTLE_ENDIAN);
    return spec.type().getDouble(read(index * bytes, element));
  }

  /** Writes the buffer as {@code NAME.npy} in a folder. */
  public void save(Path folder) {
    WholeFile.write(
        folder.resolve(spec.name() + ".npy"),
        out -> Npy.write(out, spec.type(), spec.count(), memory::read));
  }

  /** Writes the buffer's first contents. */
  void fill() {
    spec.fill().pour(this::copy);
  }

  private void copy(Fill.Elements elements) {
    ByteBuffer chunk = newChunk();
    for (long at = 0; at < spec.bytes(); at += CHUNK_BYTES) {
      elements.write(spec.type(), at / spec.type().bytes(), emptied(at, chunk));
      memory.write(at, chunk.flip());
    }
  }

  private ByteBuffer read(long offset, ByteBuffer chunk) {
    memory.read(offset, emptied(offset, chunk));
    return chunk.flip();
  }

  private ByteBuffer emptied(long offset, ByteBuffer chunk) {
    return chunk.clear().limit((int) Math.min(chunk.capacity(), spec.bytes() - offset));
  }

  private ByteBuffer newChunk() {
    return ByteBuffer.allocate((int) Math.min(CHUNK_BYTES, spec.bytes()))
        .order(ByteOrder.LITTLE_ENDIAN);
  }
}
