package org.simt.execute.texture;

import static org.simt.execute.texture.Lookup.LANES;
import static org.simt.execute.texture.Texture.CHANNELS;

/**
 * The samples along each lane's patch, where that is longer than it is wide. They come in pairs
 * round its centre, a width apart, and the outermost pair has the weight that is left.
 */
final class Anisotropy {
  private final float[] elongations = new float[LANES];
  private final double[] centreU = new double[LANES];
  private final double[] centreV = new double[LANES];
  private final double[] stepU = new double[LANES];
  private final double[] stepV = new double[LANES];
  private final float[][] sums = new float[CHANNELS][LANES];

  /** Takes a lane's patch, which has just been measured. */
  void set(Texture texture, int lane, Gradients patch, Addressing addressing) {
    TexelLayout.Level base = texture.image().layout().level(0);
    boolean normalized = texture.hasNormalizedCoordinates();
    float elongation = patch.elongation(texture);
    elongations[lane] = elongation;
    centreU[lane] = addressing.u[lane];
    centreV[lane] = addressing.v[lane];
    // No step is longer than a texel of the last level.
    float lastTexel = 1 << (texture.image().layout().levels() - 1);
    float steps = Math.max(elongation, patch.length() / lastTexel);
    stepU[lane] = patch.longest(0) / steps / (normalized ? base.width() : 1);
    stepV[lane] = patch.longest(1) / steps / (normalized ? base.height() : 1);
    for (float[] sum : sums) {
      sum[lane] = 0;
    }
  }

  /** Moves the lanes that have a sample of this number to it, and returns them. */
  int moveTo(int sample, int lanes, Addressing addressing) {
    int moved = 0;
    for (int rest = lanes; rest != 0; rest &= rest - 1) {
      int lane = Integer.numberOfTrailingZeros(rest);
      float elongation = elongations[lane];
      if (weight(sample, lane) > 0) {
        // A single pair moves apart from the centre as the patch lengthens.
        double distance = elongation < 2 ? 1 - 1 / elongation : (sample >> 1) + 0.5;
        double steps = (sample & 1) == 0 ? distance : -distance;
        addressing.u[lane] = centreU[lane] + steps * stepU[lane];
        addressing.v[lane] = centreV[lane] + steps * stepV[lane];
        moved |= 1 << lane;
      }
    }
    return moved;
  }

  /** Adds the results of a sample, and leaves the sums so far in their place. */
  void add(int sample, int lanes, int allLanes, int[][] results) {
    for (int channel = 0; channel < CHANNELS; channel++) {
      for (int rest = allLanes; rest != 0; rest &= rest - 1) {
        int lane = Integer.numberOfTrailingZeros(rest);
        if ((lanes >> lane & 1) != 0) {
          sums[channel][lane] +=
              weight(sample, lane) * Float.intBitsToFloat(results[channel][lane]);
        }
        results[channel][lane] = Float.floatToRawIntBits(sums[channel][lane]);
      }
    }
  }

  private float weight(int sample, int lane) {
    float elongation = elongations[lane];
    if (elongation == 1) {
      return sample == 0 ? 1 : 0;
    }
    return Math.min(1, elongation / 2 - (sample >> 1)) / elongation;
  }
}
