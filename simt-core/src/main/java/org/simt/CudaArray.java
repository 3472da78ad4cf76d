package org.simt;

import java.util.Set;
import org.simt.diagnostic.InvalidInputException;
import org.simt.runtime.Region;
import org.simt.runtime.image.ArrayShape;
import org.simt.runtime.image.TexelArray;

/**
 * Texels in the GPU's own tiled layout. A kernel reaches them only through a {@link Texture} or a
 * {@link Surface}.
 *
 * <p>Its copies are to and from dense {@link Texels}. They wait for all work that was submitted to
 * the GPU before them, and take simulated time.
 */
public final class CudaArray {
  private final TexelArray array;

  private CudaArray(TexelArray array) {
    this.array = array;
  }

  /**
   * Allocates a copy of some texels, on their GPU.
   *
   * @throws InvalidInputException if the GPU has no arrays of their size, or no room
   */
  public static CudaArray copyOf(Texels texels) {
    Region source = texels.region();
    ArrayShape shape = texels.shape();
    source.context().requireReach(source);
    shape.requireWithinLimits(
        source.context(), shape.levels() > 1 ? Set.of(ArrayShape.Use.MIPMAP) : Set.of());
    Texels.requireRoom(texels.array(), shape.denseBytes(texels.format(), shape.levels()));
    CudaArray copy = new CudaArray(TexelArray.allocate(source.context(), shape, texels.format()));
    copy.array.storage().rename("the CUDA array of " + source.name());
    copy.copyFrom(texels.array());
    return copy;
  }

  /** Sets all texels from the first bytes of a device array. */
  public void copyFrom(DeviceArray<?> source) {
    array.copyFrom(dense(source));
  }

  /** Copies all texels to the first bytes of a device array. */
  public void copyTo(DeviceArray<?> target) {
    array.copyTo(dense(target));
  }

  /** Waits for all work, and frees the texels. Closing the GPU frees whatever is left. */
  public void free() {
    array.storage().free();
  }

  /** Returns what messages call it. */
  @Override
  public String toString() {
    return array.storage().name();
  }

  TexelArray array() {
    array.storage().context().requireReach(array.storage());
    return array;
  }

  private Region dense(DeviceArray<?> elements) {
    long bytes = array.denseBytes();
    Texels.requireRoom(elements, bytes);
    return elements.region().part(0, bytes);
  }
}
