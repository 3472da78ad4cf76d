package org.simt.execute.texture;

import static org.simt.execute.texture.Lookup.LANES;

/**
 * The texels that a warp reads in one pass of the texture unit: for each lane one <i>tap</i>, or a
 * square of four in one plane of one level. Tap n is in column {@code n & 1} and row {@code n >> 1}
 * of the square. A unit has one of these, which each pass fills in afresh.
 */
public final class Footprint {
  static final int CORNERS = 4;

  /** What is done with the texels. */
  public enum Use {
    /** One is read at integer coordinates. */
    FETCH,
    POINT,
    LINEAR,
    GATHER
  }

  public Use use = Use.FETCH;
  public Geometry geometry = Geometry.BUFFER;
  public Lookup.Detail detail = Lookup.Detail.BASE;
  public boolean tiled;
  public int texelBytes;
  public int channelBytes;

  /** The channels that are wanted, of those that a texel has. */
  public int channels;

  public int lanes;

  /** By tap. */
  public final long[][] addresses = new long[CORNERS][LANES];

  public final int[][] columns = new int[2][LANES];
  public final int[][] rows = new int[2][LANES];
  public final int[] levels = new int[LANES];

  /** By tap, in 256ths. */
  final int[][] weights = new int[CORNERS][LANES];

  /** By tap, the lanes in which the border stands for it. */
  final int[] borderLanes = new int[CORNERS];

  public int taps() {
    return use == Use.LINEAR || use == Use.GATHER ? CORNERS : 1;
  }

  /** The hardware skips a texel that has no weight, but not one that the border stands for. */
  public boolean isRead(int tap, int lane) {
    return weights[tap][lane] != 0;
  }

  /**
   * Shares a lane's weight among its square. Each product is rounded, and the rest follow by
   * subtraction, so that nothing is lost.
   */
  void weigh(int lane, int weight, int rightward, int downward) {
    int right = product(weight, rightward);
    int left = weight - right;
    int farCorner = product(right, downward);
    int nearCorner = product(left, Axis.ONE - downward);
    weights[0][lane] = nearCorner;
    weights[1][lane] = right - farCorner;
    weights[2][lane] = left - nearCorner;
    weights[3][lane] = farCorner;
  }

  /** The lanes in which a tap's texel counts. */
  int lanesReading(int tap) {
    int[] row = weights[tap];
    int weighted = 0;
    for (int lane = 0; lane < LANES; lane++) {
      weighted |= -row[lane] >>> 31 << lane;
    }
    return weighted & lanes & ~borderLanes[tap];
  }

  static int product(int a, int b) {
    return (a * b + Axis.ONE / 2) >> Axis.FRACTION_BITS;
  }
}
