package org.simt;

import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.simt.diagnostic.InvalidInputException;
import org.simt.execute.texture.Image;
import org.simt.execute.texture.Sampler;
import org.simt.execute.texture.TexelFormat;
import org.simt.runtime.Region;
import org.simt.runtime.argument.HandleArgument;
import org.simt.runtime.image.Textures;

/**
 * Texels, and how a kernel samples them. Pass it to a launch where the kernel takes a {@code
 * cudaTextureObject_t}.
 *
 * <pre>{@code
 * CudaArray image = CudaArray.copyOf(Texels.of(pixels, 640, 480));
 * Texture smooth = Texture.of(image).filter(Filter.LINEAR).address(Address.BORDER).create();
 * }</pre>
 */
public final class Texture {
  /** What a coordinate outside the texture gives. */
  public enum Address {
    /** The nearest texel. */
    CLAMP,
    /** The texture again. Without normalized coordinates it clamps. */
    WRAP,
    /** Its mirror image. Without normalized coordinates it clamps. */
    MIRROR,
    /** The {@linkplain Builder#border border}. */
    BORDER
  }

  /** Whether a sample is the nearest texel, or blends its neighbours. */
  public enum Filter {
    POINT,
    LINEAR
  }

  private final HandleArgument argument;

  private Texture(HandleArgument argument) {
    this.argument = argument;
  }

  /** Starts a texture of a CUDA array. */
  public static Builder of(CudaArray array) {
    return new Builder(array.array().storage(), array.array().image());
  }

  /**
   * Starts a texture that reads a device array in place: one dimension for {@code tex1Dfetch}, or
   * two for {@code tex2D}.
   *
   * @throws InvalidInputException unless they start at a multiple of 512 bytes, as a whole array
   *     does, and rows are a multiple of 32 bytes apart
   */
  public static Builder of(Texels texels) {
    texels.region().context().requireReach(texels.region());
    return new Builder(texels.region(), texels.inPlace());
  }

  /** Returns the 64 bits that a kernel knows it by, to put in a {@link Struct} or in memory. */
  public long handle() {
    return argument.handle();
  }

  @Override
  public String toString() {
    return argument.toString();
  }

  HandleArgument argument() {
    return argument;
  }

  /**
   * The fields of {@code cudaTextureDesc}. At first a texture clamps, takes the nearest texel,
   * counts coordinates in texels, and gives elements as they are.
   */
  public static final class Builder {
    private final Region region;
    private final Image image;
    private List<Address> addresses = List.of(Address.CLAMP);
    private List<Float> border = List.of(0f, 0f, 0f, 0f);
    private Filter filter = Filter.POINT;
    private Filter levelFilter = Filter.POINT;
    private boolean normalizedCoordinates;
    private boolean normalizedRead;
    private boolean srgb;
    private boolean seamless;
    private boolean trilinearOptimization = true;
    private int maxAnisotropy;
    private float levelBias;
    private float leastLevel;
    private float mostLevel;

    private Builder(Region region, Image image) {
      this.region = region;
      this.image = image;
      mostLevel = image.layout().levels() - 1;
    }

    /** Sets the modes of x, y and z. The last that is given goes for the rest. */
    public Builder address(Address... modes) {
      if (modes.length < 1 || modes.length > 3) {
        throw new InvalidInputException(
            "a texture has one to three address modes, not " + modes.length);
      }
      addresses = List.of(modes);
      return this;
    }

    /** Sets the border's channels. As in CUDA, a texture that gives integers takes their bits. */
    public Builder border(float x, float y, float z, float w) {
      border = List.of(x, y, z, w);
      return this;
    }

    /** Sets the filter within a mip level. */
    public Builder filter(Filter filter) {
      this.filter = filter;
      return this;
    }

    /** Sets whether coordinates run from 0 to 1. Those of a mipmap or a cubemap always do. */
    public Builder normalizedCoordinates(boolean normalized) {
      normalizedCoordinates = normalized;
      return this;
    }

    /** Sets whether 8- and 16-bit integers are read as floats in [0, 1], or [-1, 1] if signed. */
    public Builder normalizedRead(boolean normalized) {
      normalizedRead = normalized;
      return this;
    }

    /** Sets whether a normalized read of unsigned bytes converts their colours from sRGB. */
    public Builder srgb(boolean srgb) {
      this.srgb = srgb;
      return this;
    }

    /** Sets whether the filter at the edge of a cubemap's face reaches into the next face. */
    public Builder seamless(boolean seamless) {
      this.seamless = seamless;
      return this;
    }

    /** Sets the filter between mip levels. */
    public Builder levelFilter(Filter filter) {
      levelFilter = filter;
      return this;
    }

    /** Sets what is added to each level of detail. */
    public Builder levelBias(float bias) {
      levelBias = bias;
      return this;
    }

    /** Clamps the level of detail, which otherwise spans all levels. */
    public Builder levelRange(float least, float most) {
      leastLevel = least;
      mostLevel = most;
      return this;
    }

    /** Sets the most anisotropy that a sample with gradients follows, up to 16. */
    public Builder maxAnisotropy(int ratio) {
      maxAnisotropy = ratio;
      return this;
    }

    /** Sets whether a level of detail near a whole number uses that level alone, as at first. */
    public Builder trilinearOptimization(boolean optimized) {
      trilinearOptimization = optimized;
      return this;
    }

    /**
     * Makes the texture. It lasts as long as its texels.
     *
     * @throws InvalidInputException if the settings do not go with the texels, or those are freed
     */
    public Texture create() {
      region.context().requireReach(region);
      requireSense();
      Sampler sampler =
          new Sampler(
              IntStream.range(0, 3)
                  .mapToObj(axis -> addresses.get(Math.min(axis, addresses.size() - 1)))
                  .map(mode -> Sampler.AddressMode.valueOf(mode.name()))
                  .toList(),
              border.stream().map(Float::floatToRawIntBits).toList(),
              Sampler.Filter.valueOf(filter.name()),
              normalizedCoordinates,
              normalizedRead,
              srgb,
              maxAnisotropy,
              Sampler.Filter.valueOf(levelFilter.name()),
              levelBias,
              leastLevel,
              mostLevel,
              trilinearOptimization,
              seamless);
      long handle = Textures.create(region.context(), image, sampler);
      return new Texture(new HandleArgument("texture", region, handle));
    }

    private void requireSense() {
      TexelFormat.Channel channel = image.format().channel();
      String holds = image.name() + " holds " + channel.name().toLowerCase(Locale.ROOT);
      if (normalizedRead && !channel.canBeNormalized()) {
        throw new InvalidInputException(
            "only 8- and 16-bit integers can be read as normalized, and " + holds);
      } else if (filter == Filter.LINEAR && !Textures.canFilter(channel, normalizedRead)) {
        throw new InvalidInputException(
            "a linear filter needs floats or a normalized read, and " + holds);
      } else if (!Float.isFinite(levelBias)) {
        throw new InvalidInputException("levelBias must be finite, not " + levelBias);
      } else if (!(leastLevel <= mostLevel)) {
        throw new InvalidInputException(
            "levelRange has its least level first, not %s and %s".formatted(leastLevel, mostLevel));
      } else if (maxAnisotropy < 0) {
        throw new InvalidInputException("maxAnisotropy must be 0 or more, not " + maxAnisotropy);
      }
    }
  }
}
