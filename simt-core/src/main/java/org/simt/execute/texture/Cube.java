package org.simt.execute.texture;

/** The faces of a cubemap: +x, -x, +y, -y, +z and -z. On each, s runs across and t down. */
final class Cube {
  private Cube() {}

  /** The face that a direction points at. A tie goes to z, and then to y. */
  static int face(double x, double y, double z) {
    if (Math.abs(z) >= Math.abs(x) && Math.abs(z) >= Math.abs(y)) {
      return z < 0 ? 5 : 4;
    }
    if (Math.abs(y) >= Math.abs(x)) {
      return y < 0 ? 3 : 2;
    }
    return x < 0 ? 1 : 0;
  }

  static double s(int face, double x, double z) {
    return switch (face) {
      case 0 -> -z;
      case 1 -> z;
      case 5 -> -x;
      default -> x;
    };
  }

  static double t(int face, double y, double z) {
    return switch (face) {
      case 2 -> z;
      case 3 -> -z;
      default -> -y;
    };
  }

  /**
   * What the compiler's code multiplies a direction by, to bring its largest part to 1. It leaves
   * out a NaN.
   */
  static float scale(float x, float y, float z) {
    return 1 / larger(larger(larger(0, x), y), z);
  }

  /**
   * The texel of the next face that lies just past one edge of a face.
   *
   * @param into takes its face, column and row
   */
  static void across(int face, int column, int row, int size, int[] into) {
    // The centre of the texel, in half texels from the centre of the cube.
    int s = 2 * column + 1 - size;
    int t = 2 * row + 1 - size;
    int out = (face & 1) == 0 ? size : -size;
    int x = face < 2 ? out : face == 5 ? -s : s;
    int y = face == 2 || face == 3 ? out : -t;
    int z = face >= 4 ? out : face == 0 ? -s : face == 1 ? s : face == 2 ? t : -t;
    int next = face(x, y, z);
    into[0] = next;
    into[1] = Axis.clamp(((int) s(next, x, z) + size - 1) >> 1, size - 1);
    into[2] = Axis.clamp(((int) t(next, y, z) + size - 1) >> 1, size - 1);
  }

  private static float larger(float size, float part) {
    return Math.abs(part) > size ? Math.abs(part) : size;
  }
}
