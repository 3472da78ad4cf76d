package org.simt.execute.texture;

import java.util.Arrays;

/**
 * The patch of a texture that one lane's gradients span, in texels of level 0. Its length is that
 * of the longest of its two sides and its two diagonals, which count 11/16.
 */
final class Gradients {
  private static final float DIAGONAL = 11 / 16f;

  private final float[] across = new float[3];
  private final float[] down = new float[3];
  private final float[] longest = new float[3];
  private float length;

  /** Measures a lane's patch, and returns its level of detail. */
  int measure(Texture texture, Lookup lookup, int lane) {
    side(texture, lookup, lookup.across, lane, across);
    side(texture, lookup, lookup.down, lane, down);
    length = 0;
    Arrays.fill(longest, 0);
    consider(1, 0);
    consider(0, 1);
    consider(DIAGONAL, DIAGONAL);
    consider(DIAGONAL, -DIAGONAL);
    return LevelChoice.ofLength(length / elongation(texture));
  }

  /** How many samples of the chosen level make up the patch's length; at least 1. */
  float elongation(Texture texture) {
    int most = texture.levels.anisotropy();
    Geometry geometry = texture.image().layout().geometry();
    if (most == 1 || geometry == Geometry.VOLUME || !(length > 1)) {
      return 1;
    }
    float width = Math.abs(across[0] * down[1] - across[1] * down[0]) / length;
    float ratio = length / Math.max(width, 1);
    return ratio > 1 ? Math.min(ratio, most) : 1;
  }

  float length() {
    return length;
  }

  /** One part of the patch's longest line. */
  float longest(int dimension) {
    return longest[dimension];
  }

  private void consider(float ofAcross, float ofDown) {
    float x = ofAcross * across[0] + ofDown * down[0];
    float y = ofAcross * across[1] + ofDown * down[1];
    float candidate = length(x, y, ofAcross * across[2] + ofDown * down[2]);
    if (candidate > length) {
      length = candidate;
      longest[0] = x;
      longest[1] = y;
    }
  }

  /** The hardware takes no square root. */
  private static float length(float x, float y, float z) {
    float larger = Math.max(Math.abs(x), Math.abs(y));
    float smaller = Math.min(Math.abs(x), Math.abs(y));
    float middle = Math.max(smaller, Math.min(larger, Math.abs(z)));
    return Math.max(larger, Math.abs(z)) + middle * (11 / 32f) + Math.min(smaller, Math.abs(z)) / 4;
  }

  private static void side(Texture texture, Lookup lookup, int[][] rows, int lane, float[] side) {
    TexelLayout layout = texture.image().layout();
    TexelLayout.Level base = layout.level(0);
    for (int i = 0; i < side.length; i++) {
      side[i] = Axis.finite(Float.intBitsToFloat(rows[i][lane]));
    }
    if (layout.geometry().isCube()) {
      project(lookup, lane, side);
    }
    if (texture.hasNormalizedCoordinates()) {
      side[0] *= (float) base.width();
      side[1] *= (float) base.height();
      side[2] *= (float) (layout.geometry().isCube() ? base.width() : base.depth());
    }
  }

  /** Turns a change of direction into one of place on the lane's face. */
  private static void project(Lookup lookup, int lane, float[] side) {
    float x = lookup.coordinate(0, lane);
    float y = lookup.coordinate(1, lane);
    float z = lookup.coordinate(2, lane);
    int face = Cube.face(x, y, z);
    float from = Cube.scale(x, y, z);
    float to = Cube.scale(x + side[0], y + side[1], z + side[2]);
    float dx = (x + side[0]) * to - x * from;
    float dy = (y + side[1]) * to - y * from;
    float dz = (z + side[2]) * to - z * from;
    // A step that passes an edge also leaves the plane of the face.
    float beyond = Math.abs(face < 2 ? dx : face < 4 ? dy : dz);
    side[0] = (float) Cube.s(face, dx, dz) / 2;
    side[1] = (float) Cube.t(face, dy, dz) / 2;
    side[2] = beyond / 2;
  }
}
