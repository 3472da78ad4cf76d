package org.simt.bench.exec.cuda;

import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a texture or a surface object was made with, for the calls that ask.
 *
 * @param sampler the {@code CUDA_TEXTURE_DESC}; null for a surface
 * @param view the {@code CUDA_RESOURCE_VIEW_DESC}, if it had one
 */
public record TextureObject(
    Source source, @Nullable ByteBuffer sampler, @Nullable ByteBuffer view) {
  /** {@code CUresourcetype}. */
  public enum Kind {
    ARRAY,
    MIPMAPPED_ARRAY,
    LINEAR,
    PITCHED
  }

  /**
   * Where its texels are.
   *
   * @param pointer the handle of an array, or the address of linear memory
   * @param sizes for linear memory its bytes; for pitched memory its width, height and pitch
   */
  public record Source(Kind kind, long pointer, ArrayFormat format, List<Long> sizes) {}
}
