package org.simt.execute.texture;

import org.simt.execute.texture.Sampler.AddressMode;

/** One dimension of a texture: from a coordinate to a place among its texels. */
record Axis(AddressMode mode, boolean normalized) {
  /** A filter's weights, and the places between texels, are in 256ths. */
  static final int FRACTION_BITS = 8;

  static final int ONE = 1 << FRACTION_BITS;

  /** Past this every float is an even number, and outside every texture. */
  private static final float FAR = 0x1p24f;

  /** The bits after the point that a level keeps of a normalized coordinate. */
  static int bitsIn(TexelLayout.Level level) {
    int longest = Math.max(level.width(), Math.max(level.height(), level.depth()));
    return longest <= 1 << 13 ? 21 : longest <= 1 << 16 ? 22 : 23;
  }

  /** The texel that holds a coordinate. It may be outside. */
  int nearest(double coordinate, int size, int bits) {
    return halfSteps(coordinate, size, bits) >> (FRACTION_BITS + 1);
  }

  /** In 256ths, how far a coordinate is past the centre of texel 0. */
  int position(double coordinate, int size, int bits) {
    return ((halfSteps(coordinate, size, bits) + 1) >> 1) - ONE / 2;
  }

  /** A filter's position: clamping acts on it, and not only on the two texels round it. */
  int clampPosition(int position, int size) {
    return mode == AddressMode.CLAMP ? clamp(position, (size - 1) * ONE) : position;
  }

  /** The texel that the hardware reads for an index, which it does for the border too. */
  int texel(int index, int size) {
    if (index >= 0 && index < size) {
      return index;
    }
    return switch (mode) {
      case CLAMP, BORDER -> clamp(index, size - 1);
      case WRAP -> Math.floorMod(index, size);
      case MIRROR -> {
        int folded = Math.floorMod(index, 2 * size);
        yield Math.min(folded, 2 * size - 1 - folded);
      }
    };
  }

  boolean isBorder(int index, int size) {
    return mode == AddressMode.BORDER && (index < 0 || index >= size);
  }

  /** A coordinate as the unit takes it: a NaN or a subnormal is zero. */
  static float finite(float coordinate) {
    float size = Math.abs(coordinate);
    if (size >= Float.MIN_NORMAL) {
      return size < FAR ? coordinate : Math.copySign(FAR, coordinate);
    }
    return 0;
  }

  static int clamp(int value, int most) {
    return Math.max(0, Math.min(value, most));
  }

  /** In 512ths of a texel, rounded down. */
  private int halfSteps(double coordinate, int size, int bits) {
    if (!normalized) {
      return limit((long) Math.floor(coordinate * (2 * ONE)));
    }
    long fraction = (long) Math.floor(coordinate * (1 << bits));
    fraction =
        switch (mode) {
          case WRAP -> fraction & ((1L << bits) - 1);
          case MIRROR -> fraction & ((2L << bits) - 1);
          case CLAMP, BORDER -> limit(fraction);
        };
    return limit((fraction * size) >> (bits - FRACTION_BITS - 1));
  }

  private static int limit(long value) {
    return (int) Math.max(-1 << 30, Math.min(value, 1 << 30));
  }
}
