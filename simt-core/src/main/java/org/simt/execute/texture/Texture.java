package org.simt.execute.texture;

import org.simt.execute.texture.Sampler.AddressMode;

/** A texture object: an image, and how it is sampled. It is immutable. */
public final class Texture {
  /** Red, green, blue and alpha. */
  public static final int CHANNELS = 4;

  final Axis x;
  final Axis y;
  final Axis z;
  final LevelChoice levels;
  final boolean linear;
  final boolean seamless;

  /** Whether its results pass through the filter, which has a precision of its own. */
  final boolean filtered;

  private final Image image;
  private final Sampler sampler;
  private final Encoding[] encodings = new Encoding[CHANNELS];
  private final int[] border = new int[CHANNELS];

  /** The driver has checked that the two go together. */
  public Texture(Image image, Sampler sampler) {
    this.image = image;
    this.sampler = sampler;
    TexelFormat format = image.format();
    for (int channel = 0; channel < CHANNELS; channel++) {
      // The last of two or four channels is alpha, which sRGB leaves alone.
      boolean colour = channel == 0 || channel < format.channels() - 1;
      encodings[channel] =
          Encoding.of(format.channel(), sampler.normalizedRead(), sampler.srgb() && colour);
      border[channel] = encodings[channel].border(sampler.border().get(channel), format.channel());
    }
    boolean filterable = encodings[0] != Encoding.INTEGER;
    levels = new LevelChoice(sampler, image.layout().levels(), filterable);
    linear = filterable && sampler.filter() == Sampler.Filter.LINEAR;
    filtered = linear || levels.blends();
    seamless = sampler.seamlessCubemap() && image.layout().geometry().isCube();
    x = axis(0);
    y = axis(1);
    z = axis(2);
  }

  public Image image() {
    return image;
  }

  public Sampler sampler() {
    return sampler;
  }

  /** Whether coordinates run from 0 to 1. Those of a mipmap or a cubemap always do. */
  public boolean hasNormalizedCoordinates() {
    TexelLayout layout = image.layout();
    return sampler.normalizedCoordinates() || layout.levels() > 1 || layout.geometry().isCube();
  }

  /** Only normalized coordinates can wrap or mirror, and a mipmap's only if they were asked for. */
  public AddressMode addressMode(int dimension) {
    AddressMode mode = sampler.addressModes().get(dimension);
    boolean repeats = sampler.normalizedCoordinates() || image.layout().geometry().isCube();
    return mode == AddressMode.BORDER || repeats ? mode : AddressMode.CLAMP;
  }

  /** Whether its results are floats. */
  public boolean givesFloats() {
    return encodings[0] != Encoding.INTEGER;
  }

  Encoding encoding(int channel) {
    return encodings[channel];
  }

  int border(int channel) {
    return border[channel];
  }

  /** A 1D array is sampled as a 2D one at y = 0, but a layer of one is not. */
  private Axis axis(int dimension) {
    Geometry geometry = image.layout().geometry();
    boolean clamps = seamless || (geometry == Geometry.LAYERED_LINE && dimension > 0);
    return new Axis(
        clamps ? AddressMode.CLAMP : addressMode(dimension), hasNormalizedCoordinates());
  }
}
