package org.simt.bench.sweep;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.simt.bench.io.page.Page;
import org.simt.bench.io.text.Json;
import org.simt.bench.io.text.Numbers;
import org.simt.bench.workload.spec.WorkloadSpec;

/** A sweep's page: any metric against any axis, the scaling curves, and the points that failed. */
record SweepPage(
    Sweep sweep,
    List<FinishedPoint> points,
    List<String> metrics,
    List<ScalingCurve> curves,
    String over) {

  String render() {
    String name = WorkloadSpec.nameOf(sweep.file());
    List<Map<String, String>> failures =
        points.stream()
            .filter(point -> !point.result().succeeded())
            .map(
                point ->
                    Map.of(
                        "point",
                        FinishedPoint.describe(point.columns()),
                        "error",
                        point.result().error()))
            .toList();
    Map<String, Object> model =
        Map.of(
            "name",
            name,
            "description",
            sweep.description(),
            "points",
            Numbers.count(points.size(), "point"),
            "scaled",
            !curves.isEmpty(),
            "failed",
            failures.isEmpty() ? "" : Numbers.count(failures.size()),
            "failures",
            failures);
    Json data =
        new Json()
            .put("axes", sweep.columns())
            .put("metrics", metrics)
            .put("rows", rows())
            .put("over", over)
            .put("curves", curves.stream().map(SweepPage::json).toList());
    return new Page("sweep.html", List.of(), List.of("sweep.js")).render(name, model, data);
  }

  static Json json(ScalingCurve curve) {
    List<Json> counts = new ArrayList<>();
    for (ScalingCurve.Step step : curve.steps()) {
      counts.add(
          new Json()
              .put("count", step.count())
              .put("cycles", step.cycles())
              .put("speedUp", step.speedUp())
              .put("efficiency", step.efficiency()));
    }
    return new Json()
        .put("axes", curve.columns())
        .put("law", curve.law().author())
        .put("serialFraction", curve.serialFraction())
        .put("points", counts);
  }

  private List<Json> rows() {
    List<String> axes = sweep.columns();
    List<Json> rows = new ArrayList<>();
    for (FinishedPoint point : points) {
      // Launches that share a label are told apart, since each gets a chart of its own.
      Map<String, Integer> seen = new HashMap<>();
      for (PointResult.Row launch : point.result().launches()) {
        int repeat = seen.merge(launch.label(), 1, Integer::sum);
        rows.add(
            new Json()
                .put("at", SweepResults.cells(axes, point.columns()))
                .put("launch", repeat == 1 ? launch.label() : launch.label() + " #" + repeat)
                .put("values", SweepResults.cells(metrics, launch.values())));
      }
    }
    return rows;
  }
}
