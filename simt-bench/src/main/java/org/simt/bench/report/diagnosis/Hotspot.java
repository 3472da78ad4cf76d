package org.simt.bench.report.diagnosis;

import static org.simt.bench.io.text.Numbers.percent;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.simt.bench.report.study.LineCounts;
import org.simt.bench.report.study.Study;
import org.simt.diagnostic.SourceLocation;
import org.simt.profile.StallReason;

/** A line of code that is to blame, and what was seen there. */
public record Hotspot(SourceLocation place, String note) {
  private static final int MOST = 3;

  /** A line is named if it weighs at least this much of the heaviest. */
  private static final double LEAST_SHARE = 0.25;

  /** This line with what else was seen there. */
  Hotspot and(Hotspot other) {
    return new Hotspot(place, note + "; " + other.note);
  }

  /** The few lines that weigh the most. */
  static List<Hotspot> find(
      Study study, ToLongFunction<LineCounts> weight, Function<LineCounts, String> note) {
    long most = study.sourceLines().values().stream().mapToLong(weight).max().orElse(0);
    ToLongFunction<Map.Entry<SourceLocation, LineCounts>> ofLine =
        line -> weight.applyAsLong(line.getValue());
    return study.sourceLines().entrySet().stream()
        .filter(line -> most > 0 && (double) ofLine.applyAsLong(line) >= LEAST_SHARE * most)
        .sorted(Comparator.comparingLong(ofLine).reversed())
        .limit(MOST)
        .map(line -> new Hotspot(line.getKey(), note.apply(line.getValue())))
        .toList();
  }

  /** The few lines that have the most of something, each with its share of the whole. */
  static List<Hotspot> shares(Study study, ToLongFunction<LineCounts> weight, String whole) {
    double all = (double) weight.applyAsLong(study.total());
    return find(
        study, weight, line -> percent((double) weight.applyAsLong(line) / all) + " of " + whole);
  }

  /** The few lines at which warps stalled the longest for some reasons. */
  static List<Hotspot> stalls(Study study, StallReason... reasons) {
    return shares(study, line -> line.stallCycles(reasons), "this waiting");
  }
}
