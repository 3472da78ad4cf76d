package org.simt.execute.isa.texture;

import org.simt.execute.isa.Decoder;
import org.simt.execute.texture.Geometry;

/**
 * The geometry that an instruction names, and those of the objects that it can use. On any other an
 * H100 reads zeros.
 */
enum ImageShape {
  LINE("1d", 1, false),
  PLANE("2d", 2, false),
  VOLUME("3d", 3, false),
  LAYERED_LINE("a1d", 1, true),
  LAYERED_PLANE("a2d", 2, true),
  CUBE("cube", 3, false),
  LAYERED_CUBE("acube", 3, true);

  final int dimensions;
  final boolean layered;
  private final String modifier;

  ImageShape(String modifier, int dimensions, boolean layered) {
    this.modifier = modifier;
    this.dimensions = dimensions;
    this.layered = layered;
  }

  static ImageShape decode(Decoder decoder) {
    for (ImageShape shape : values()) {
      if (decoder.take(shape.modifier)) {
        return shape;
      }
    }
    throw decoder.refuse("it needs a geometry, such as .2d");
  }

  boolean isCube() {
    return this == CUBE || this == LAYERED_CUBE;
  }

  /** To the hardware a 1D array is a 2D one, and only integers index linear memory. */
  boolean suitsTexture(Geometry geometry, boolean fetches) {
    boolean planar =
        geometry == Geometry.LINE
            || geometry == Geometry.PLANE
            || geometry == Geometry.LAYERED_PLANE;
    return switch (this) {
      case LINE ->
          fetches ? geometry == Geometry.BUFFER || geometry == Geometry.LAYERED_LINE : planar;
      case PLANE, LAYERED_PLANE -> planar;
      case VOLUME -> geometry == Geometry.VOLUME;
      case LAYERED_LINE -> geometry == Geometry.LAYERED_LINE;
      case CUBE, LAYERED_CUBE -> geometry.isCube();
    };
  }

  /** A cubemap's faces are layers, and a 2D instruction reaches the first plane of a volume. */
  boolean suitsSurface(Geometry geometry) {
    return dimensions == geometry.dimensions() || (dimensions == 2 && geometry == Geometry.VOLUME);
  }

  @Override
  public String toString() {
    return "." + modifier;
  }
}
