package org.simt.execute.warp;

/** The size of a grid or a block. Its elements are numbered with x running fastest. */
public record Extent(int x, int y, int z) {
  public long count() {
    return (long) x * y * z;
  }

  /** The size along one axis: 0 for x, 1 for y, 2 for z. */
  public int along(int axis) {
    return axis == 0 ? x : axis == 1 ? y : z;
  }

  /** One coordinate (0 for x, 1 for y, 2 for z) of the element with this number. */
  public int coordinate(long index, int axis) {
    return (int)
        switch (axis) {
          case 0 -> index % x;
          case 1 -> index / x % y;
          default -> index / x / y;
        };
  }

  /** The element with this number, as {@code (x,y,z)}. */
  public String describe(long index) {
    return "("
        + coordinate(index, 0)
        + ","
        + coordinate(index, 1)
        + ","
        + coordinate(index, 2)
        + ")";
  }
}
