package org.simt.execute.texture;

/**
 * From a level of detail to the mip levels that are read. Both are in 256ths of a level, and the
 * fraction of a choice is the weight of the next level.
 */
final class LevelChoice {
  /** What the compiler gives as the level of detail when an instruction has none. */
  static final int BASE = -32 * Axis.ONE;

  private static final int MOST_ANISOTROPY = 16;

  private final int bias;
  private final int least;
  private final int most;
  private final int last;
  private final boolean blends;
  private final int anisotropy;

  /** In quarters, how much faster than the level the weight of the next one grows. */
  private final int blendSlope;

  LevelChoice(Sampler sampler, int levels, boolean filterable) {
    bias = (int) (Axis.finite(sampler.levelBias()) * Axis.ONE);
    least = of(sampler.minLevel());
    most = of(sampler.maxLevel());
    last = (levels - 1) * Axis.ONE;
    blends = filterable && levels > 1 && sampler.levelFilter() == Sampler.Filter.LINEAR;
    int asked = filterable ? sampler.maxAnisotropy() : 1;
    anisotropy = asked >= MOST_ANISOTROPY ? MOST_ANISOTROPY : Math.max(1, Math.min(asked & -2, 12));
    blendSlope =
        anisotropy == 1 || !sampler.trilinearOptimization()
            ? 4
            : anisotropy == 2 ? 6 : anisotropy < 8 ? 7 : 8;
  }

  /** A level of detail that is given as a float. */
  static int of(float level) {
    return (int) (Math.max(-64, Math.min(Axis.finite(level), 64)) * Axis.ONE);
  }

  /** The level of detail at which a texel is so many of level 0 long, from 8 bits of that. */
  static int ofLength(float texels) {
    if (!(texels >= Float.MIN_NORMAL)) {
      return BASE;
    }
    int fraction = Float.floatToRawIntBits(texels) >> 15 & (Axis.ONE - 1);
    return Math.getExponent(texels) * Axis.ONE + Logarithms.OF_FRACTION[fraction];
  }

  /** Whether there is more than one level to choose from. */
  boolean varies() {
    return last > 0;
  }

  boolean blends() {
    return blends;
  }

  /** The most samples that may lie along a patch: 1, an even number up to 12, or 16. */
  int anisotropy() {
    return anisotropy;
  }

  int choose(int detail) {
    int level = Axis.clamp(Math.max(least, Math.min(detail + bias, most)), last);
    if (!blends) {
      return (level + Axis.ONE / 2) & -Axis.ONE;
    }
    int fraction = level & (Axis.ONE - 1);
    int start = Axis.ONE / 2 * (blendSlope - 4) / blendSlope;
    return level - fraction + Axis.clamp((fraction - start) * blendSlope / 4, Axis.ONE);
  }

  private static final class Logarithms {
    static final int[] OF_FRACTION = new int[Axis.ONE];

    static {
      for (int i = 1; i < Axis.ONE; i++) {
        double logarithm = StrictMath.log1p((i + 0.45) / Axis.ONE) / StrictMath.log(2);
        OF_FRACTION[i] = (int) Math.round(logarithm * Axis.ONE);
      }
    }
  }
}
