package org.simt.bench.exec.cuda;

import java.nio.ByteBuffer;
import org.simt.execute.texture.Geometry;
import org.simt.execute.texture.Image;
import org.simt.runtime.Region;
import org.simt.runtime.image.ArrayShape;
import org.simt.runtime.image.TexelArray;

/** A CUDA array, which may be one level of a mipmapped one. */
public final class CudaArray extends Handle {
  private final ArrayLevels whole;
  private final int level;
  private final ArrayShape shape;

  CudaArray(CudaProcess process, ArrayLevels whole, int level) {
    super(process);
    this.whole = whole;
    this.level = level;
    shape = whole.texels().shape().level(level);
  }

  /** Returns the allocation that it is a level of, or all of. */
  public ArrayLevels whole() {
    return whole;
  }

  public int texelBytes() {
    return whole.format().texel().bytes();
  }

  /** Returns its size in texels as CUDA gives it: zero for what it lacks, and layers as depth. */
  public Box extent() {
    Geometry geometry = shape.geometry();
    boolean deep = geometry.dimensions() == 3 || geometry.isLayered() || geometry.isCube();
    return new Box(
        shape.width(), geometry.dimensions() > 1 ? shape.height() : 0, deep ? slices() : 0);
  }

  public Image image() {
    return whole.texels().image(level);
  }

  /** Returns the rows of a box that starts at a position, and must lie within the array. */
  public Rows window(long xBytes, long y, long z, Box box) {
    CudaError.INVALID_VALUE.unless(
        box.isEmpty()
            || (within(xBytes, box.widthBytes(), rowBytes())
                && within(y, box.height(), shape.height())
                && within(z, box.depth(), slices())));
    long sliceBytes = rowBytes() * shape.height();
    return new Rows(z * sliceBytes + y * rowBytes() + xBytes, rowBytes(), sliceBytes, this);
  }

  /** Returns bytes of the first slice, which run on from one row into the next. */
  public Rows run(long xBytes, long y, long bytes) {
    Rows start = window(xBytes, y, 0, Box.of(Long.signum(bytes)));
    CudaError.INVALID_VALUE.unless(
        bytes == 0 || within(start.address(), bytes, start.slicePitch()));
    return start;
  }

  /** Returns the end of a copy that starts at the address of some of its rows. */
  Copy.End from(long address) {
    CudaError.INVALID_VALUE.unless(!whole.isFreed());
    return new Dense(whole.texels(), whole.texels().denseStart(level) + address);
  }

  private long rowBytes() {
    return (long) shape.width() * texelBytes();
  }

  private int slices() {
    return shape.depth() * shape.layers();
  }

  private static boolean within(long start, long count, long size) {
    return start >= 0 && count >= 0 && start <= size - count;
  }

  private record Dense(TexelArray texels, long start) implements Copy.End {
    @Override
    public Region region() {
      return texels.storage();
    }

    @Override
    public boolean onHost() {
      return false;
    }

    @Override
    public Region checkedPart(Box box) {
      boolean all = box.bytes() == texels.denseBytes();
      return all ? region() : region().part(0, 0);
    }

    @Override
    public void read(long offset, ByteBuffer target) {
      texels.read(start + offset, target);
    }

    @Override
    public void write(long offset, ByteBuffer source) {
      texels.write(start + offset, source);
    }
  }
}
