package org.simt.runtime.image;

import java.nio.ByteBuffer;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.simt.execute.texture.Image;
import org.simt.execute.texture.TexelFormat;
import org.simt.execute.texture.TexelLayout;
import org.simt.runtime.Context;
import org.simt.runtime.Placement;
import org.simt.runtime.Region;

/**
 * A CUDA array, with all its levels: texels in device memory, in the hardware's tiles.
 *
 * <p>Copies see it as <i>dense</i> bytes: x first, then y, then z or the layer, one level after
 * another.
 */
public final class TexelArray {
  private static final int PIECE_BYTES = 1 << 16;

  private final ArrayShape shape;
  private final TexelFormat format;
  private final TexelLayout layout;
  private final long[] denseStarts;
  private final Region storage;

  /**
   * Allocates an array whose shape is {@linkplain ArrayShape#requireWithinLimits within limits}.
   */
  public static TexelArray allocate(Context gpu, ArrayShape shape, TexelFormat format) {
    TexelLayout layout =
        TexelLayout.array(
            shape.geometry(),
            format.bytes(),
            shape.width(),
            shape.height(),
            shape.depth(),
            shape.layers(),
            shape.levels());
    Region storage = gpu.allocate(Placement.DEVICE, layout.sizeBytes());
    storage.suggestName("CUDA " + storage.name());
    return new TexelArray(storage, format, layout);
  }

  /** Takes memory that has tiles in a layout as an array. */
  public TexelArray(Region storage, TexelFormat format, TexelLayout layout) {
    this.storage = storage;
    this.format = format;
    this.layout = layout;
    TexelLayout.Level first = layout.level(0);
    shape =
        new ArrayShape(
            layout.geometry(),
            first.width(),
            first.height(),
            first.depth(),
            layout.layers(),
            layout.levels());
    denseStarts =
        IntStream.rangeClosed(0, shape.levels())
            .mapToLong(i -> shape.denseBytes(format, i))
            .toArray();
  }

  public ArrayShape shape() {
    return shape;
  }

  public TexelFormat format() {
    return format;
  }

  /** Returns the allocation that holds the tiles. */
  public Region storage() {
    return storage;
  }

  /** Returns all of it, as a texture has it. */
  public Image image() {
    return new Image(storage.name(), storage.address(), format, layout);
  }

  /** Returns one of its levels. */
  public Image image(int level) {
    return new Image(
        storage.name(), storage.address(), format, layout.part(level, 1, shape.layers()));
  }

  /** Returns where a level starts among the dense bytes. */
  public long denseStart(int level) {
    return denseStarts[level];
  }

  public long denseBytes() {
    return denseStart(shape.levels());
  }

  /** Copies all texels from the start of a region, after all the GPU's work, and waits for that. */
  public void copyFrom(Region dense) {
    copy(
        dense,
        storage,
        (at, piece) -> {
          dense.part(at, piece.remaining()).read(piece);
          write(at, piece.flip());
        });
  }

  /** Copies all texels to the start of a region, likewise. */
  public void copyTo(Region dense) {
    copy(
        storage,
        dense,
        (at, piece) -> {
          read(at, piece);
          dense.part(at, piece.position()).write(piece.flip());
        });
  }

  /** Fills the rest of a buffer with dense bytes. Only a copy that is being simulated may. */
  public void read(long denseOffset, ByteBuffer target) {
    forEachRun(denseOffset, target, Region::read);
  }

  /** Stores the rest of a buffer as dense bytes, likewise. */
  public void write(long denseOffset, ByteBuffer source) {
    forEachRun(denseOffset, source, Region::write);
  }

  private void copy(Region source, Region target, BiConsumer<Long, ByteBuffer> movePiece) {
    Context gpu = storage.context();
    long bytes = denseBytes();
    ByteBuffer piece = ByteBuffer.allocate((int) Math.min(bytes, PIECE_BYTES));
    gpu.copy(
        source,
        target,
        bytes,
        () -> {
          for (long at = 0; at < bytes; at += PIECE_BYTES) {
            movePiece.accept(at, piece.clear().limit((int) Math.min(PIECE_BYTES, bytes - at)));
          }
        });
  }

  /** Consumes a buffer in the pieces that lie together in the tiles. */
  private void forEachRun(long denseOffset, ByteBuffer bytes, BiConsumer<Region, ByteBuffer> move) {
    int end = bytes.limit();
    int index = 0;
    for (long at = denseOffset; bytes.position() < end; ) {
      while (at >= denseStart(index + 1)) {
        index++;
      }
      TexelLayout.Level level = layout.level(index);
      long rowBytes = (long) level.width() * format.bytes();
      long row = (at - denseStart(index)) / rowBytes;
      int slice = (int) (row / level.height());
      long rowStart =
          layout.offset(
              index, slice / level.depth(), 0, (int) (row % level.height()), slice % level.depth());
      for (long x = (at - denseStart(index)) % rowBytes; x < rowBytes && bytes.position() < end; ) {
        long inRun = Math.min(TexelLayout.RUN_BYTES - x % TexelLayout.RUN_BYTES, rowBytes - x);
        int count = (int) Math.min(inRun, end - bytes.position());
        move.accept(
            storage.part(rowStart + level.ofByteInRow(x), count),
            bytes.limit(bytes.position() + count));
        x += count;
        at += count;
      }
    }
  }
}
