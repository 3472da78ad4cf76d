package org.simt.bench.sweep;

import java.util.List;
import java.util.Locale;
import org.simt.bench.io.yaml.YamlValue;

/** The two ways to scale, each with the law that predicts its speed-up from a serial fraction. */
enum ScalingLaw {
  /** The problem stays the same. Amdahl: the time on n is f + (1 - f) / n of the time on one. */
  STRONG,
  /** The problem grows with n. Gustafson: the speed-up is n - f (n - 1). */
  WEAK;

  static ScalingLaw read(YamlValue value) {
    return value.oneOf("kind", List.of("strong", "weak")).equals("weak") ? WEAK : STRONG;
  }

  String author() {
    return this == STRONG ? "Amdahl" : "Gustafson";
  }

  /** How many times the workload's own size the problem for {@code n} is. */
  int size(int n) {
    return this == STRONG ? 1 : n;
  }

  double predictedSpeedUp(int n, double serialFraction) {
    return this == STRONG
        ? 1 / (serialFraction + (1 - serialFraction) / n)
        : n - serialFraction * (n - 1);
  }

  /**
   * The serial fraction that fits speed-ups best. Each law is a line through the origin with slope
   * f, Amdahl's in time and Gustafson's in speed-up, so this is a least-squares slope.
   */
  double fit(List<ScalingCurve.Step> steps) {
    double products = 0;
    double squares = 0;
    for (ScalingCurve.Step step : steps) {
      double n = step.count();
      double x = this == STRONG ? 1 - 1 / n : n - 1;
      double y = this == STRONG ? 1 / step.speedUp() - 1 / n : n - step.speedUp();
      products += x * y;
      squares += x * x;
    }
    return products / squares;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
