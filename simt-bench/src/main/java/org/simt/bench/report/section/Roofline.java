package org.simt.bench.report.section;

import static org.simt.bench.io.text.Numbers.percent;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.simt.bench.io.text.Json;
import org.simt.bench.report.study.Bandwidth;
import org.simt.bench.report.study.LineCounts;
import org.simt.bench.report.study.Study;
import org.simt.bench.report.study.Unit;

/**
 * The kernel under the GPU's roofs, and how busy each unit was. There is a roofline for each kind
 * of arithmetic, and one of instructions, on which a kernel with no floating point has a place too.
 */
final class Roofline {
  private record Work(String name, String unit, double count, double peakPerCycle) {}

  private Roofline() {}

  static Section of(Study study) {
    double hertz = study.cyclesPerSecond();
    List<Json> roofs = new ArrayList<>();
    for (Work work : work(study)) {
      roofs.add(
          new Json()
              .put("name", work.name())
              .put("unit", work.unit())
              .put("count", work.count())
              .put("peak", work.peakPerCycle() * hertz));
    }
    List<Json> levels =
        List.of(
            level("DRAM", study.dramBytes(), Bandwidth.dram(study) * hertz),
            level("L2", study.l2Bytes(), Bandwidth.l2Read(study) * hertz));
    List<Map<String, String>> units =
        Arrays.stream(Unit.values())
            .map(unit -> Section.figure(unit.label(), percent(study.utilization(unit))))
            .toList();
    return new Section(
        Map.of("units", units),
        Map.of("roofs", roofs, "levels", levels, "seconds", study.profile().seconds()));
  }

  /** The arithmetic that takes the most time comes first. */
  private static List<Work> work(Study study) {
    List<Work> work = new ArrayList<>();
    study
        .operations()
        .forEach(
            (kind, count) ->
                work.add(new Work(kind.label(), "op", count, study.peakPerCycle(kind))));
    work.sort(Comparator.comparingDouble(kind -> -kind.count() / kind.peakPerCycle()));
    double laneInstructions = (double) study.total().instructions() * study.total().workingLanes();
    double lanes = (double) LineCounts.LANES * study.subCores();
    work.add(new Work("Thread instructions", "instr", laneInstructions, lanes));
    return work;
  }

  private static Json level(String name, long bytes, double peakBytesPerSecond) {
    return new Json().put("name", name).put("bytes", bytes).put("peak", peakBytesPerSecond);
  }
}
