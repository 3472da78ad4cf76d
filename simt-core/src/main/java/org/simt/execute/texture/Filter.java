package org.simt.execute.texture;

import static org.simt.execute.texture.Footprint.CORNERS;
import static org.simt.execute.texture.Lookup.LANES;
import static org.simt.execute.texture.Texture.CHANNELS;

import java.util.Arrays;

/**
 * The last stage of the texture unit, which sums texels by their weights. Integers are summed
 * exactly. The floats of each square are first cut towards zero to a fixed number of bits below the
 * largest, and only the sum of all squares is rounded.
 */
final class Filter {
  private static final int MAGNITUDE = 0x7fff_ffff;
  private static final int LEAST_NORMAL = 0x0080_0000;
  private static final int INFINITY = 0x7f80_0000;

  private final int[][] integerSums = new int[CHANNELS][LANES];
  private final double[][] floatSums = new double[CHANNELS][LANES];

  void clear(Texture texture, int channel) {
    if (texture.encoding(channel).isFloat()) {
      Arrays.fill(floatSums[channel], -0.0);
    } else {
      Arrays.fill(integerSums[channel], 0);
    }
  }

  /** Adds one channel of a footprint, whose values are by tap. */
  void add(Texture texture, int channel, Footprint footprint, int[][] values) {
    Encoding encoding = texture.encoding(channel);
    int taps = footprint.taps();
    if (encoding.isFloat()) {
      double[] sums = floatSums[channel];
      int bits = encoding.alignedBits();
      for (int rest = footprint.lanes; rest != 0; rest &= rest - 1) {
        int lane = Integer.numberOfTrailingZeros(rest);
        sums[lane] +=
            encoding == Encoding.SRGB
                ? srgbSum(values, footprint.weights, taps, lane)
                : alignedSum(values, footprint.weights, taps, lane, bits);
      }
      return;
    }
    int[] sums = integerSums[channel];
    for (int tap = 0; tap < taps; tap++) {
      int[] weights = footprint.weights[tap];
      int[] texels = values[tap];
      for (int lane = 0; lane < LANES; lane++) {
        sums[lane] += weights[lane] * texels[lane];
      }
    }
  }

  void finish(Texture texture, int channel, int[] results) {
    Encoding encoding = texture.encoding(channel);
    if (encoding.isFloat()) {
      double[] sums = floatSums[channel];
      for (int lane = 0; lane < LANES; lane++) {
        results[lane] = encoding.ofSum(sums[lane] / Axis.ONE);
      }
    } else {
      int[] sums = integerSums[channel];
      for (int lane = 0; lane < LANES; lane++) {
        results[lane] = encoding.ofSum(sums[lane]);
      }
    }
  }

  /** A texel with no weight counts for nothing, even if it is a NaN. A subnormal is a zero. */
  private static double alignedSum(int[][] values, int[][] weights, int taps, int lane, int bits) {
    int largest = 0;
    for (int tap = 0; tap < CORNERS && tap < taps; tap++) {
      largest = Math.max(largest, weights[tap][lane] == 0 ? 0 : values[tap][lane] & MAGNITUDE);
    }
    if (largest < LEAST_NORMAL || largest >= INFINITY) {
      double sum = -0.0;
      for (int tap = 0; tap < taps; tap++) {
        sum += weights[tap][lane] == 0 ? -0.0 : flushed(values[tap][lane]);
      }
      return sum;
    }
    int unitLog = (largest >> 23) - 126 - bits;
    double scale = powerOfTwo(-unitLog);
    long sum = 0;
    for (int tap = 0; tap < CORNERS && tap < taps; tap++) {
      sum += weights[tap][lane] * (long) (int) (flushed(values[tap][lane]) * scale);
    }
    return sum * powerOfTwo(unitLog);
  }

  private static double srgbSum(int[][] values, int[][] weights, int taps, int lane) {
    int brightest = 0;
    for (int tap = 0; tap < taps; tap++) {
      brightest = Math.max(brightest, weights[tap][lane] == 0 ? 0 : values[tap][lane]);
    }
    int kept = Srgb.keptBeside(brightest);
    int sum = 0;
    for (int tap = 0; tap < taps; tap++) {
      sum += weights[tap][lane] * (Srgb.linear(values[tap][lane]) & kept);
    }
    return sum * (double) Srgb.UNIT;
  }

  private static float flushed(int bits) {
    return Float.intBitsToFloat((bits & INFINITY) == 0 ? bits & ~MAGNITUDE : bits);
  }

  private static double powerOfTwo(int exponent) {
    return Double.longBitsToDouble((long) (exponent + Double.MAX_EXPONENT) << 52);
  }
}
