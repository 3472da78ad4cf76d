package org.simt.bench.report.section;

import static org.simt.bench.io.text.Numbers.count;
import static org.simt.bench.io.text.Numbers.percent;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.simt.bench.io.text.Json;
import org.simt.bench.report.occupancy.OccupancyStudy;
import org.simt.bench.report.occupancy.OccupancyStudy.Point;
import org.simt.bench.report.study.Study;
import org.simt.scheduler.occupancy.Occupancy;

/** Occupancy against block size, registers and shared memory, with the launch on each curve. */
final class OccupancyCurves {
  private OccupancyCurves() {}

  static Section of(Study study) {
    OccupancyStudy shape = study.occupancy();
    Occupancy occupancy = study.profile().occupancy();
    int slots = study.gpu().smResources().maxWarps();
    String limiters =
        occupancy.limitedBy().stream()
            .map(limiter -> limiter.name().toLowerCase(Locale.ROOT).replace('_', ' '))
            .collect(Collectors.joining(" and "));
    String summary =
        "An SM holds %s, %s of its %s warps: an occupancy of %s, limited by %s. A thread has %s%s."
            .formatted(
                count(occupancy.blocksPerSm(), "block"),
                occupancy.warpsPerSm(),
                slots,
                percent(occupancy.fraction()),
                limiters,
                count(shape.registers(), "register"),
                shape.caveat());
    List<Json> curves =
        List.of(
            curve("threads a block", shape.blockThreads(), shape.byBlockSize()),
            curve("registers a thread", shape.registers(), shape.byRegisters()),
            curve("shared bytes a block", shape.sharedBytes(), shape.bySharedBytes()));
    return new Section(
        Map.of(
            "summary", summary + shape.aboutClusters().map(sentence -> " " + sentence).orElse("")),
        Map.of("curves", curves, "warps", shape.here().warps(), "slots", slots));
  }

  /** The curve's first point and its corners, from which a chart draws steps. */
  private static Json curve(String axis, int current, List<Point> curve) {
    List<Point> corners = new ArrayList<>(curve.subList(0, 1));
    corners.addAll(OccupancyStudy.steps(curve));
    List<List<Integer>> points =
        corners.stream().map(at -> List.of(at.value(), at.warps())).toList();
    return new Json().put("axis", axis).put("current", current).put("points", points);
  }
}
