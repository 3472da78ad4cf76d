package org.simt.execute.texture;

import java.util.List;

/**
 * How a texture is sampled: the fields of {@code cudaTextureDesc}, as the user gave them.
 *
 * @param addressModes for x, y and z
 * @param border the bits of four floats, or of four integers if texels are read as integers
 * @param normalizedRead whether 8- and 16-bit integers are read as fractions
 * @param srgb whether the colours of normalized unsigned bytes are converted from sRGB
 * @param maxAnisotropy 0 and 1 both mean none
 * @param levelFilter between mip levels
 * @param trilinearOptimization whether a level of detail near a whole number uses that level alone
 * @param seamlessCubemap whether a filter at the edge of a face reaches into the next
 */
public record Sampler(
    List<AddressMode> addressModes,
    List<Integer> border,
    Filter filter,
    boolean normalizedCoordinates,
    boolean normalizedRead,
    boolean srgb,
    int maxAnisotropy,
    Filter levelFilter,
    float levelBias,
    float minLevel,
    float maxLevel,
    boolean trilinearOptimization,
    boolean seamlessCubemap) {

  /** What a coordinate outside the texture means, in the order of CUDA's numbers. */
  public enum AddressMode {
    WRAP,
    CLAMP,
    MIRROR,
    BORDER
  }

  /** In the order of CUDA's numbers. */
  public enum Filter {
    POINT,
    LINEAR
  }

  public Sampler {
    addressModes = List.copyOf(addressModes);
    border = List.copyOf(border);
  }
}
