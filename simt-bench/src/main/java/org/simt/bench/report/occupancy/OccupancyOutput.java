package org.simt.bench.report.occupancy;

import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import org.simt.bench.io.text.Json;
import org.simt.bench.io.text.Numbers;
import org.simt.bench.io.text.Table;
import org.simt.bench.report.occupancy.OccupancyStudy.Point;
import org.simt.scheduler.occupancy.ClusterOccupancy;
import org.simt.scheduler.occupancy.Limiter;
import org.simt.scheduler.occupancy.Occupancy;

/** An occupancy study for the terminal, or as JSON. */
public final class OccupancyOutput {
  private static final int COLUMNS = 64;
  private static final int ROWS = 8;
  private static final int TICK_COLUMNS = 16;
  private static final String MARGIN = " ".repeat(8);

  private OccupancyOutput() {}

  /** The occupancy, what each resource would allow, and the recommendations. */
  public static String summary(OccupancyStudy study) {
    Occupancy occupancy = study.current();
    Table limits = new Table().left(1);
    for (Limiter limiter : Limiter.values()) {
      int blocks = occupancy.limit(limiter);
      String allows = blocks == Occupancy.UNLIMITED ? "any number" : Numbers.count(blocks, "block");
      limits.row(
          "by " + name(limiter).replace('-', ' '),
          allows,
          blocks == occupancy.blocksPerSm() ? "<- the limit" : "");
    }
    return study.gpu().name()
        + ": blocks of "
        + Numbers.count(study.blockThreads(), "thread")
        + ", "
        + Numbers.count(study.registers(), "register")
        + " a thread"
        + study.caveat()
        + ", "
        + Numbers.count(study.sharedBytes(), "byte")
        + " of shared memory\n"
        + "occupancy "
        + Numbers.percent(occupancy.fraction())
        + ": an SM holds "
        + Numbers.count(occupancy.blocksPerSm(), "block")
        + ", "
        + Numbers.count(occupancy.warpsPerSm(), "warp")
        + "\n"
        + limits.left(2).render("  ")
        + study.aboutClusters().map(sentence -> sentence + "\n").orElse("")
        + "\n"
        + blockAdvice(study)
        + registerAdvice(study);
  }

  /** The three curves, with the study's own shape marked. */
  public static String curves(OccupancyStudy study) {
    return chart("threads a block", study.byBlockSize(), study.blockThreads(), Integer::toString)
        + chart("registers a thread", study.byRegisters(), study.registers(), Integer::toString)
        + chart(
            "shared memory a block",
            study.bySharedBytes(),
            study.sharedBytes(),
            b -> (b + 512) / 1024 + " KiB");
  }

  /** All of the study. */
  public static Json json(OccupancyStudy study) {
    Occupancy occupancy = study.current();
    Json limits = new Json();
    for (Limiter limiter : Limiter.values()) {
      limits.put(
          name(limiter),
          occupancy.limit(limiter) == Occupancy.UNLIMITED ? null : occupancy.limit(limiter));
    }
    return Json.result()
        .put("gpu", study.gpu().name())
        .put("block", study.blockThreads())
        .put("registers", study.registers())
        .put("registersEstimated", study.registersEstimated())
        .put("sharedBytes", study.sharedBytes())
        .put("blocksPerSm", occupancy.blocksPerSm())
        .put("warpsPerSm", occupancy.warpsPerSm())
        .put("occupancy", occupancy.fraction())
        .put("limitedBy", occupancy.limitedBy().stream().map(OccupancyOutput::name).toList())
        .put("blocksAllowedBy", limits)
        .put("clusters", occupancy.clusters().map(OccupancyOutput::json).orElse(null))
        .put("recommendedBlock", study.bestBlockSize().map(Point::value).orElse(null))
        .put("recommendedMaxRegisters", study.registerCap().map(Point::value).orElse(null));
  }

  private static Json json(ClusterOccupancy clusters) {
    return new Json()
        .put("blocksPerCluster", clusters.blocksPerCluster())
        .put("activeClusters", clusters.activeClusters())
        .put("blocksPerSm", clusters.blocksPerSm())
        .put("occupancy", clusters.fraction());
  }

  /** The corners of the three curves. */
  public static Json curvesJson(OccupancyStudy study) {
    return new Json()
        .put("block", points(study.byBlockSize()))
        .put("registers", points(OccupancyStudy.steps(study.byRegisters())))
        .put("sharedBytes", points(OccupancyStudy.steps(study.bySharedBytes())));
  }

  private static List<Json> points(List<Point> curve) {
    return curve.stream()
        .map(point -> new Json().put("value", point.value()).put("occupancy", point.fraction()))
        .toList();
  }

  private static String blockAdvice(OccupancyStudy study) {
    String advice =
        study
            .bestBlockSize()
            .map(
                best ->
                    best.warps() > study.here().warps()
                        ? best.value() + " threads would give " + Numbers.percent(best.fraction())
                        : "keep " + study.blockThreads() + " threads; no other size gives more")
            .orElse("no block of any size fits an SM");
    boolean bounded = study.maxBlockThreads() < study.gpu().smResources().maxBlockThreads();
    String bound = bounded ? " (the kernel allows at most " + study.maxBlockThreads() + ")" : "";
    return "block size: " + advice + bound + "\n";
  }

  private static String registerAdvice(OccupancyStudy study) {
    String advice =
        study
            .registerCap()
            .map(
                cap ->
                    cap.value()
                        + " would give "
                        + Numbers.percent(cap.fraction())
                        + "; a cap can spill, so time it with `simt run --max-registers "
                        + cap.value()
                        + "`")
            .orElse("none; fewer registers would let no more warps in");
    return "register cap: " + advice + "\n";
  }

  private static String chart(
      String title, List<Point> curve, int current, IntFunction<String> label) {
    StringBuilder text =
        new StringBuilder("\noccupancy against " + title + " (@ is this launch)\n");
    int marked = 0;
    while (marked + 1 < COLUMNS && at(curve, marked).value() < current) {
      marked++;
    }
    for (int row = ROWS; row > 0; row--) {
      String axis = (row % 2 == 0 ? 100 * row / ROWS + "%" : "") + " |";
      StringBuilder line = new StringBuilder(MARGIN.substring(axis.length()) + axis);
      for (int column = 0; column < COLUMNS; column++) {
        double height = at(curve, column).fraction() * ROWS - (row - 1);
        line.append(height <= 0 ? ' ' : height < 0.75 ? '.' : column == marked ? '@' : '#');
      }
      text.append(line.toString().stripTrailing()).append('\n');
    }
    StringBuilder ticks = new StringBuilder(MARGIN);
    text.append(MARGIN, 1, MARGIN.length()).append('+');
    for (int column = 0; column < COLUMNS; column++) {
      boolean tick = (column + 1) % TICK_COLUMNS == 0;
      text.append(column == marked ? '@' : tick ? '+' : '-');
      if (tick) {
        String value = label.apply(at(curve, column).value());
        ticks.append(" ".repeat(TICK_COLUMNS - value.length())).append(value);
      }
    }
    return text + "\n" + ticks + "\n";
  }

  /** The last point of those that a column covers. */
  private static Point at(List<Point> curve, int column) {
    return curve.get(((column + 1) * curve.size() + COLUMNS - 1) / COLUMNS - 1);
  }

  private static String name(Limiter limiter) {
    return limiter.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
