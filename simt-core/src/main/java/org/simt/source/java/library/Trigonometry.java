package org.simt.source.java.library;

import static org.simt.source.java.library.Pairs.add;
import static org.simt.source.java.library.Pairs.divide;
import static org.simt.source.java.library.Pairs.multiply;
import static org.simt.source.java.library.Pairs.orderedSum;
import static org.simt.source.java.library.Pairs.pair;
import static org.simt.source.java.library.Pairs.polynomial;
import static org.simt.source.java.library.Pairs.round;
import static org.simt.source.java.library.Pairs.scale;
import static org.simt.source.java.library.Pairs.sum;
import static org.simt.source.java.library.Selection.select;

/** The circular functions and their inverses, by their Taylor series on a reduced argument. */
public final class Trigonometry {
  private static final double SIXTH_LOW = 0x1.5555555555555p-57;

  /** The arc tangents of 0, 1/4, 1/2, 3/4 and 1, as pairs. */
  private static final double[][] ARC_TANGENTS = {
    {0, 0},
    {0x1.f5b75f92c80ddp-3, 0x1.8ab6e3cf7afbdp-57},
    {0x1.dac670561bb4fp-2, 0x1.a2b7f222f65e2p-56},
    {0x1.4978fa3269ee1p-1, 0x1.2419a87f2a458p-56},
    {Quadrants.RIGHT_ANGLE / 2, Quadrants.RIGHT_ANGLE_LOW / 2}
  };

  private Trigonometry() {}

  public static double sin(double x) {
    return select(x == 0, x, sineAhead(x, 0));
  }

  public static double cos(double x) {
    return sineAhead(x, 1);
  }

  public static double tan(double x) {
    double[] angle = new double[2];
    boolean odd = (Quadrants.reduce(x, angle) & 1) != 0;
    double[] sine = sine(angle);
    double[] cosine = cosine(angle);
    double ratio = divide(Pairs.select(odd, cosine, sine), Pairs.select(odd, sine, cosine))[0];
    return select(x == 0, x, select(odd, -ratio, ratio));
  }

  public static double asin(double x) {
    return Math.copySign(angle(pair(Math.abs(x), 0), otherLeg(x), false), x);
  }

  public static double acos(double x) {
    return angle(otherLeg(x), pair(Math.abs(x), 0), x < 0);
  }

  public static double atan(double x) {
    double rise = select(Math.abs(x) > 0x1p100, 0x1p100, Math.abs(x));
    return Math.copySign(angle(pair(rise, 0), pair(1, 0), false), x);
  }

  public static double atan2(double y, double x) {
    double longer = Math.max(Math.abs(x), Math.abs(y));
    double run = select(longer == 0, 1, shareOf(longer, x));
    double size = angle(pair(shareOf(longer, y), 0), pair(run, 0), Math.copySign(1, x) < 0);
    return Math.copySign(size, y);
  }

  /** A leg's length, scaled so that the longer one is near 1, even if that is infinite. */
  private static double shareOf(double longer, double leg) {
    double finite = Math.scalb(Math.abs(leg), -Math.getExponent(longer));
    return select(Double.isInfinite(longer), select(Double.isInfinite(leg), 1.0, 0.0), finite);
  }

  private static double[] otherLeg(double leg) {
    double[] square = multiply(sum(1, -leg), sum(1, leg));
    return Pairs.sqrt(orderedSum(square[0], square[1]));
  }

  /** The angle from 0 to pi of a point with these distances from the axes. */
  private static double angle(double[] rise, double[] run, boolean leftward) {
    boolean steep = rise[0] > run[0];
    double[] slope = divide(Pairs.select(steep, run, rise), Pairs.select(steep, rise, run));
    int quarters = (int) Math.fma(slope[0], 4, 0.5);
    double known = quarters / 4.0;
    double[] u = divide(sum(slope[0] - known, slope[1]), add(1, multiply(slope, pair(known, 0))));
    double z = u[0] * u[0];
    double rest =
        polynomial(
            z, -1.0 / 3, 1.0 / 5, -1.0 / 7, 1.0 / 9, -1.0 / 11, 1.0 / 13, -1.0 / 15, 1.0 / 17,
            -1.0 / 19);
    double[] shallow = add(ARC_TANGENTS[quarters], pair(u[0], Math.fma(u[0] * z, rest, u[1])));
    double rightAngles = select(steep, 1.0, select(leftward, 2.0, 0.0));
    double[] start = scale(pair(Quadrants.RIGHT_ANGLE, Quadrants.RIGHT_ANGLE_LOW), rightAngles);
    return add(start, scale(shallow, select(steep == leftward, 1.0, -1.0)))[0];
  }

  /** The sine of x plus some right angles. */
  private static double sineAhead(double x, int rightAngles) {
    double[] angle = new double[2];
    int quadrant = Quadrants.reduce(x, angle) + rightAngles;
    double value = round(Pairs.select((quadrant & 1) == 0, sine(angle), cosine(angle)));
    return select((quadrant & 2) == 0, value, -value);
  }

  private static double[] sine(double[] x) {
    double[] z = multiply(x, x);
    double rest =
        polynomial(
            z[0],
            1.0 / 120,
            -1.0 / 5040,
            1.0 / 362_880,
            -1.0 / 39_916_800,
            1.0 / 6_227_020_800L,
            -1.0 / 1_307_674_368_000L,
            1.0 / 355_687_428_096_000L);
    return multiply(x, add(1, multiply(z, orderedSum(-1.0 / 6, Math.fma(z[0], rest, -SIXTH_LOW)))));
  }

  private static double[] cosine(double[] x) {
    double[] z = multiply(x, x);
    double rest =
        polynomial(
            z[0],
            1.0 / 24,
            -1.0 / 720,
            1.0 / 40_320,
            -1.0 / 3_628_800,
            1.0 / 479_001_600,
            -1.0 / 87_178_291_200L,
            1.0 / 20_922_789_888_000L,
            -1.0 / 6_402_373_705_728_000L);
    return add(1, multiply(z, orderedSum(-0.5, z[0] * rest)));
  }
}
