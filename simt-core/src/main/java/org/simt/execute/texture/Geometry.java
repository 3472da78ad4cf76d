package org.simt.execute.texture;

/** The coordinates that name a texel. */
public enum Geometry {
  /** Linear memory, which is indexed by an integer and never filtered. */
  BUFFER(1, "linear memory"),
  LINE(1, "a 1D array"),
  /** A 2D array, or pitched memory. */
  PLANE(2, "a 2D image"),
  VOLUME(3, "a 3D array"),
  LAYERED_LINE(1, "a layered 1D array"),
  LAYERED_PLANE(2, "a layered 2D array"),
  CUBE(2, "a cubemap"),
  LAYERED_CUBE(2, "a layered cubemap");

  public static final int CUBE_FACES = 6;

  private final int dimensions;
  private final String description;

  Geometry(int dimensions, String description) {
    this.dimensions = dimensions;
    this.description = description;
  }

  /** Those of one layer, or of one face. */
  public int dimensions() {
    return dimensions;
  }

  public boolean isLayered() {
    return this == LAYERED_LINE || this == LAYERED_PLANE || this == LAYERED_CUBE;
  }

  public boolean isCube() {
    return this == CUBE || this == LAYERED_CUBE;
  }

  /** For messages, with its article. */
  public String description() {
    return description;
  }
}
