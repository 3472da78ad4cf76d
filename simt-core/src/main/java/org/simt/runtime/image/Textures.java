package org.simt.runtime.image;

import org.simt.diagnostic.InvalidInputException;
import org.simt.execute.texture.Image;
import org.simt.execute.texture.Sampler;
import org.simt.execute.texture.TexelFormat;
import org.simt.execute.texture.TexelLayout;
import org.simt.execute.texture.Texture;
import org.simt.runtime.Context;
import org.simt.runtime.system.DeviceAttribute;

/** What a texture may be made of. Each method refuses what CUDA's driver does. */
public final class Textures {
  private static final int MOST_LINEAR_TEXELS = 1 << 30;
  private static final long MOST_LINEAR_BYTES = 1L << 32;

  private Textures() {}

  /** Returns the most texels that a texture of linear memory can have. */
  public static long mostLinearTexels(TexelFormat format) {
    return Math.min(MOST_LINEAR_TEXELS, MOST_LINEAR_BYTES / format.bytes());
  }

  /** Returns linear memory as an image. As on hardware, one of no texels has one. */
  public static Image linear(
      Context gpu, String name, long address, TexelFormat format, long texels) {
    requireAligned(gpu, name, address);
    requireAtMost(texels, mostLinearTexels(format), "texels in linear memory");
    return new Image(
        name, address, format, TexelLayout.linear(format.bytes(), (int) Math.max(1, texels)));
  }

  /** Returns rows of linear memory as an image. */
  public static Image pitched(
      Context gpu,
      String name,
      long address,
      TexelFormat format,
      long width,
      long height,
      long pitchBytes) {
    requireAligned(gpu, name, address);
    requireAtMost(
        width,
        gpu.attribute(DeviceAttribute.MAXIMUM_TEXTURE2D_LINEAR_WIDTH),
        "texels in a pitched row");
    requireAtMost(
        height, gpu.attribute(DeviceAttribute.MAXIMUM_TEXTURE2D_LINEAR_HEIGHT), "pitched rows");
    requireAtMost(
        pitchBytes,
        gpu.attribute(DeviceAttribute.MAXIMUM_TEXTURE2D_LINEAR_PITCH),
        "bytes from row to row");
    int unit = gpu.attribute(DeviceAttribute.TEXTURE_PITCH_ALIGNMENT);
    if (pitchBytes % unit != 0) {
      throw new InvalidInputException(
          "the rows of %s are %s bytes apart, and a texture needs a multiple of %s; pad them and give pitchBytes, or use a CUDA array"
              .formatted(name, pitchBytes, unit));
    }
    return new Image(
        name,
        address,
        format,
        TexelLayout.pitched(
            format.bytes(), (int) Math.max(1, width), (int) Math.max(1, height), pitchBytes));
  }

  /** Whether a linear filter can blend what a texture gives. */
  public static boolean canFilter(TexelFormat.Channel channel, boolean normalizedRead) {
    return channel.isFloat() || (normalizedRead && channel.canBeNormalized());
  }

  /** Makes a texture object, and returns its handle. */
  public static long create(Context gpu, Image image, Sampler sampler) {
    if (sampler.seamlessCubemap() && !image.layout().geometry().isCube()) {
      throw new InvalidInputException(
          "only a cubemap can be seamless, and %s is %s"
              .formatted(image.name(), image.layout().geometry().description()));
    }
    return gpu.textures().addTexture(new Texture(image, sampler));
  }

  private static void requireAligned(Context gpu, String name, long address) {
    int unit = gpu.attribute(DeviceAttribute.TEXTURE_ALIGNMENT);
    if (address % unit != 0) {
      throw new InvalidInputException(
          "a texture starts at a multiple of %s bytes, and this part of %s is %s past one"
              .formatted(unit, name, address % unit));
    }
  }

  private static void requireAtMost(long count, long most, String what) {
    if (count < 0 || count > most) {
      throw new InvalidInputException(
          "a texture has at most %s %s, not %s".formatted(most, what, count));
    }
  }
}
