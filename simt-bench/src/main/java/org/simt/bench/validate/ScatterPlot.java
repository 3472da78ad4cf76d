package org.simt.bench.validate;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import org.simt.bench.io.page.Templates;
import org.simt.bench.io.text.Numbers;
import org.simt.diagnostic.InvalidInputException;

/** Simulated against recorded cycles, on equal logarithmic axes. */
final class ScatterPlot {
  private static final int SIDE_PIXELS = 440;
  private static final double BAND = 0.10;
  private static final double MARGIN = 1.3;
  private static final List<String> COLOURS = List.of("#0072b2", "#e69f00", "#009e73", "#cc79a7");

  private final double lowest;
  private final double highest;

  private ScatterPlot(DoubleSummaryStatistics cycles) {
    this.lowest = Math.max(1, cycles.getMin()) / MARGIN;
    this.highest = cycles.getMax() * MARGIN;
  }

  static String render(List<FolderAccuracy> folders) {
    List<FolderAccuracy> timed =
        folders.stream().filter(folder -> folder.errors(Measure.CYCLES).isPresent()).toList();
    if (timed.isEmpty()) {
      throw new InvalidInputException("--plot needs a timed run of workloads with recorded cycles");
    }
    DoubleSummaryStatistics cycles = new DoubleSummaryStatistics();
    for (FolderAccuracy folder : timed) {
      for (LaunchComparison launch : errors(folder).worstFirst()) {
        cycles.accept(launch.ours(Measure.CYCLES).orElseThrow());
        cycles.accept(launch.recorded(Measure.CYCLES).orElseThrow());
      }
    }
    return new ScatterPlot(cycles).draw(timed);
  }

  private String draw(List<FolderAccuracy> folders) {
    List<Map<String, Object>> series = new ArrayList<>();
    for (FolderAccuracy folder : folders) {
      FolderAccuracy.Errors errors = errors(folder);
      String legend =
          folder.name()
              + ": "
              + Numbers.count(errors.worstFirst().size(), "launch")
              + ", mean error "
              + Numbers.fixed(errors.mean(), 1)
              + "%";
      // SVG paints in order, so the first folder goes last to lie on top.
      series.add(
          0,
          Map.of(
              "colour",
              COLOURS.get(series.size() % COLOURS.size()),
              "legend",
              legend,
              "legendY",
              20 + 18 * series.size(),
              "points",
              errors.worstFirst().stream().map(this::point).toList()));
    }
    return Templates.render(
        "scatter.svg",
        Map.of(
            "side", SIDE_PIXELS,
            "above", pixels(lowest * (1 + BAND)),
            "below", pixels(lowest * (1 - BAND)),
            "ticks", ticks(),
            "series", series));
  }

  private Map<String, String> point(LaunchComparison launch) {
    String error = Numbers.signed(launch.error(Measure.CYCLES).orElseThrow(), 1);
    return Map.of(
        "x", pixels(launch.recorded(Measure.CYCLES).orElseThrow()),
        "y", pixels(launch.ours(Measure.CYCLES).orElseThrow()),
        "title", launch.name() + " " + error + "%");
  }

  private List<Map<String, String>> ticks() {
    List<Map<String, String>> ticks = new ArrayList<>();
    for (double decade = 1; decade < highest; decade *= 10) {
      for (double tick : new double[] {decade, 3 * decade}) {
        if (tick > lowest && tick < highest) {
          ticks.add(Map.of("at", pixels(tick), "label", Numbers.metric(tick)));
        }
      }
    }
    return ticks;
  }

  private String pixels(double cycles) {
    return Numbers.fixed(SIDE_PIXELS * Math.log(cycles / lowest) / Math.log(highest / lowest), 1);
  }

  private static FolderAccuracy.Errors errors(FolderAccuracy folder) {
    return folder.errors(Measure.CYCLES).orElseThrow();
  }
}
