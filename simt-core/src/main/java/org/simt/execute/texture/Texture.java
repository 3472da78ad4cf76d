package org.simt.execute.texture;

/** A texture object: an image, and how it is sampled. It is immutable. */
public final class Texture {
  private final Image image;
  private final Sampler sampler;

  /** The driver has checked that the two go together. */
  public Texture(Image image, Sampler sampler) {
    this.image = image;
    this.sampler = sampler;
  }

  public Image image() {
    return image;
  }

  public Sampler sampler() {
    return sampler;
  }
}
