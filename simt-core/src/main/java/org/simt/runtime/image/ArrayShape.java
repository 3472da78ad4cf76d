package org.simt.runtime.image;

import static org.simt.runtime.system.DeviceAttribute.MAXIMUM_SURFACE1D_LAYERED_LAYERS;
import static org.simt.runtime.system.DeviceAttribute.MAXIMUM_SURFACE1D_LAYERED_WIDTH;
import static org.simt.runtime.system.DeviceAttribute.MAXIMUM_SURFACE1D_WIDTH;
import static org.simt.runtime.system.DeviceAttribute.MAXIMUM_SURFACE2D_HEIGHT;
import static org.simt.runtime.system.DeviceAttribute.MAXIMUM_SURFACE2D_LAYERED_HEIGHT;
import static org.simt.runtime.system.DeviceAttribute.MAXIMUM_SURFACE2D_LAYERED_LAYERS;
import static org.simt.runtime.system.DeviceAttribute.MAXIMUM_SURFACE2D_LAYERED_WIDTH;
import static org.simt.runtime.system.DeviceAttribute.MAXIMUM_SURFACE2D_WIDTH;
import static org.simt.runtime.system.DeviceAttribute.MAXIMUM_SURFACE3D_DEPTH;
import static org.simt.runtime.system.DeviceAttribute.MAXIMUM_SURFACE3D_HEIGHT;
import static org.simt.runtime.system.DeviceAttribute.MAXIMUM_SURFACE3D_WIDTH;
import static org.simt.runtime.system.DeviceAttribute.MAXIMUM_SURFACECUBEMAP_LAYERED_LAYERS;
import static org.simt.runtime.system.DeviceAttribute.MAXIMUM_SURFACECUBEMAP_LAYERED_WIDTH;
import static org.simt.runtime.system.DeviceAttribute.MAXIMUM_SURFACECUBEMAP_WIDTH;
import static org.simt.runtime.system.DeviceAttribute.MAXIMUM_TEXTURE1D_LAYERED_LAYERS;
import static org.simt.runtime.system.DeviceAttribute.MAXIMUM_TEXTURE1D_LAYERED_WIDTH;
import static org.simt.runtime.system.DeviceAttribute.MAXIMUM_TEXTURE1D_MIPMAPPED_WIDTH;
import static org.simt.runtime.system.DeviceAttribute.MAXIMUM_TEXTURE1D_WIDTH;
import static org.simt.runtime.system.DeviceAttribute.MAXIMUM_TEXTURE2D_GATHER_HEIGHT;
import static org.simt.runtime.system.DeviceAttribute.MAXIMUM_TEXTURE2D_GATHER_WIDTH;
import static org.simt.runtime.system.DeviceAttribute.MAXIMUM_TEXTURE2D_HEIGHT;
import static org.simt.runtime.system.DeviceAttribute.MAXIMUM_TEXTURE2D_LAYERED_HEIGHT;
import static org.simt.runtime.system.DeviceAttribute.MAXIMUM_TEXTURE2D_LAYERED_LAYERS;
import static org.simt.runtime.system.DeviceAttribute.MAXIMUM_TEXTURE2D_LAYERED_WIDTH;
import static org.simt.runtime.system.DeviceAttribute.MAXIMUM_TEXTURE2D_MIPMAPPED_HEIGHT;
import static org.simt.runtime.system.DeviceAttribute.MAXIMUM_TEXTURE2D_MIPMAPPED_WIDTH;
import static org.simt.runtime.system.DeviceAttribute.MAXIMUM_TEXTURE2D_WIDTH;
import static org.simt.runtime.system.DeviceAttribute.MAXIMUM_TEXTURE3D_DEPTH;
import static org.simt.runtime.system.DeviceAttribute.MAXIMUM_TEXTURE3D_DEPTH_ALTERNATE;
import static org.simt.runtime.system.DeviceAttribute.MAXIMUM_TEXTURE3D_HEIGHT;
import static org.simt.runtime.system.DeviceAttribute.MAXIMUM_TEXTURE3D_HEIGHT_ALTERNATE;
import static org.simt.runtime.system.DeviceAttribute.MAXIMUM_TEXTURE3D_WIDTH;
import static org.simt.runtime.system.DeviceAttribute.MAXIMUM_TEXTURE3D_WIDTH_ALTERNATE;
import static org.simt.runtime.system.DeviceAttribute.MAXIMUM_TEXTURECUBEMAP_LAYERED_LAYERS;
import static org.simt.runtime.system.DeviceAttribute.MAXIMUM_TEXTURECUBEMAP_LAYERED_WIDTH;
import static org.simt.runtime.system.DeviceAttribute.MAXIMUM_TEXTURECUBEMAP_WIDTH;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.simt.diagnostic.InvalidInputException;
import org.simt.execute.texture.Geometry;
import org.simt.execute.texture.TexelFormat;
import org.simt.runtime.Context;
import org.simt.runtime.system.DeviceAttribute;

/**
 * The size of a CUDA array. A size that its geometry lacks is 1.
 *
 * @param layers counts faces, so a cubemap has 6
 */
public record ArrayShape(
    Geometry geometry, int width, int height, int depth, int layers, int levels) {

  /** What an array is made for, where that lowers the limits on its size. */
  public enum Use {
    SURFACE,
    GATHER,
    MIPMAP
  }

  /** Returns the geometry whose layers, or faces, have one to three dimensions. */
  public static Geometry geometry(int dimensions, boolean layered, boolean cubemap) {
    if (cubemap) {
      return layered ? Geometry.LAYERED_CUBE : Geometry.CUBE;
    } else if (layered) {
      return dimensions == 1 ? Geometry.LAYERED_LINE : Geometry.LAYERED_PLANE;
    }
    return dimensions == 1 ? Geometry.LINE : dimensions == 2 ? Geometry.PLANE : Geometry.VOLUME;
  }

  /** Returns how many levels it takes to halve a size down to one texel. */
  public static int mostLevels(int width, int height, int depth) {
    return Integer.SIZE - Integer.numberOfLeadingZeros(width | height | depth);
  }

  /** Returns this shape, unless a GPU cannot have it for all of some uses. */
  public ArrayShape requireWithinLimits(Context gpu, Set<Use> uses) {
    if (geometry.isCube() && width != height) {
      throw new InvalidInputException(
          "a cubemap's faces are square, not " + width + " x " + height);
    }
    int mostLevels = mostLevels(width, height, depth);
    if (levels > mostLevels) {
      throw new InvalidInputException(
          "%s of %s texels has at most %s levels, not %s"
              .formatted(geometry.description(), text(sizes()), mostLevels, levels));
    }
    boolean fitsAsDeepVolume =
        geometry == Geometry.VOLUME
            && fits(
                gpu,
                List.of(
                    MAXIMUM_TEXTURE3D_WIDTH_ALTERNATE,
                    MAXIMUM_TEXTURE3D_HEIGHT_ALTERNATE,
                    MAXIMUM_TEXTURE3D_DEPTH_ALTERNATE));
    if (!fitsAsDeepVolume) {
      require(gpu, textureLimits(uses.contains(Use.MIPMAP)), levels > 1 ? " with levels" : "");
    }
    if (uses.contains(Use.SURFACE)) {
      require(gpu, surfaceLimits(), " for a surface");
    }
    if (uses.contains(Use.GATHER)) {
      require(
          gpu,
          List.of(MAXIMUM_TEXTURE2D_GATHER_WIDTH, MAXIMUM_TEXTURE2D_GATHER_HEIGHT),
          " for gathers");
    }
    return this;
  }

  /** Returns the shape of one of its levels. */
  public ArrayShape level(int level) {
    return new ArrayShape(
        geometry,
        Math.max(1, width >> level),
        Math.max(1, height >> level),
        Math.max(1, depth >> level),
        layers,
        1);
  }

  /** Returns the bytes of its first levels, without the padding of their tiles. */
  public long denseBytes(TexelFormat format, int levelCount) {
    return IntStream.range(0, levelCount)
        .mapToObj(this::level)
        .mapToLong(each -> (long) format.bytes() * each.width * each.height * each.depth * layers)
        .sum();
  }

  private List<DeviceAttribute> textureLimits(boolean mipmapped) {
    return switch (geometry) {
      case BUFFER -> throw new IllegalStateException("linear memory is no array");
      case LINE -> List.of(mipmapped ? MAXIMUM_TEXTURE1D_MIPMAPPED_WIDTH : MAXIMUM_TEXTURE1D_WIDTH);
      case PLANE ->
          mipmapped
              ? List.of(MAXIMUM_TEXTURE2D_MIPMAPPED_WIDTH, MAXIMUM_TEXTURE2D_MIPMAPPED_HEIGHT)
              : List.of(MAXIMUM_TEXTURE2D_WIDTH, MAXIMUM_TEXTURE2D_HEIGHT);
      case VOLUME ->
          List.of(MAXIMUM_TEXTURE3D_WIDTH, MAXIMUM_TEXTURE3D_HEIGHT, MAXIMUM_TEXTURE3D_DEPTH);
      case LAYERED_LINE ->
          List.of(MAXIMUM_TEXTURE1D_LAYERED_WIDTH, MAXIMUM_TEXTURE1D_LAYERED_LAYERS);
      case LAYERED_PLANE ->
          List.of(
              MAXIMUM_TEXTURE2D_LAYERED_WIDTH,
              MAXIMUM_TEXTURE2D_LAYERED_HEIGHT,
              MAXIMUM_TEXTURE2D_LAYERED_LAYERS);
      case CUBE -> List.of(MAXIMUM_TEXTURECUBEMAP_WIDTH, MAXIMUM_TEXTURECUBEMAP_WIDTH);
      case LAYERED_CUBE ->
          List.of(
              MAXIMUM_TEXTURECUBEMAP_LAYERED_WIDTH,
              MAXIMUM_TEXTURECUBEMAP_LAYERED_WIDTH,
              MAXIMUM_TEXTURECUBEMAP_LAYERED_LAYERS);
    };
  }

  private List<DeviceAttribute> surfaceLimits() {
    return switch (geometry) {
      case BUFFER -> throw new IllegalStateException("linear memory is no array");
      case LINE -> List.of(MAXIMUM_SURFACE1D_WIDTH);
      case PLANE -> List.of(MAXIMUM_SURFACE2D_WIDTH, MAXIMUM_SURFACE2D_HEIGHT);
      case VOLUME ->
          List.of(MAXIMUM_SURFACE3D_WIDTH, MAXIMUM_SURFACE3D_HEIGHT, MAXIMUM_SURFACE3D_DEPTH);
      case LAYERED_LINE ->
          List.of(MAXIMUM_SURFACE1D_LAYERED_WIDTH, MAXIMUM_SURFACE1D_LAYERED_LAYERS);
      case LAYERED_PLANE ->
          List.of(
              MAXIMUM_SURFACE2D_LAYERED_WIDTH,
              MAXIMUM_SURFACE2D_LAYERED_HEIGHT,
              MAXIMUM_SURFACE2D_LAYERED_LAYERS);
      case CUBE -> List.of(MAXIMUM_SURFACECUBEMAP_WIDTH, MAXIMUM_SURFACECUBEMAP_WIDTH);
      case LAYERED_CUBE ->
          List.of(
              MAXIMUM_SURFACECUBEMAP_LAYERED_WIDTH,
              MAXIMUM_SURFACECUBEMAP_LAYERED_WIDTH,
              MAXIMUM_SURFACECUBEMAP_LAYERED_LAYERS);
    };
  }

  /** Those that its geometry has, in the order of their limits. */
  private List<Integer> sizes() {
    List<Integer> ofLayer = List.of(width, height, depth).subList(0, geometry.dimensions());
    return geometry.isLayered()
        ? Stream.concat(ofLayer.stream(), Stream.of(layers)).toList()
        : ofLayer;
  }

  private boolean fits(Context gpu, List<DeviceAttribute> limits) {
    return IntStream.range(0, limits.size())
        .allMatch(i -> sizes().get(i) <= gpu.attribute(limits.get(i)));
  }

  private void require(Context gpu, List<DeviceAttribute> limits, String use) {
    if (!fits(gpu, limits)) {
      throw new InvalidInputException(
          "%s%s has at most %s texels, not %s%s"
              .formatted(
                  geometry.description(),
                  use,
                  text(limits.stream().map(gpu::attribute).toList()),
                  text(sizes()),
                  geometry == Geometry.LAYERED_CUBE ? ", counting six faces a cube" : ""));
    }
  }

  private static String text(List<Integer> sizes) {
    return sizes.stream().map(String::valueOf).collect(Collectors.joining(" x "));
  }
}
