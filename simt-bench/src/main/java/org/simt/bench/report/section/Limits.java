package org.simt.bench.report.section;

import static org.simt.bench.io.text.Numbers.fixed;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.simt.bench.report.diagnosis.Advice;
import org.simt.bench.report.diagnosis.Hotspot;
import org.simt.bench.report.study.Study;

/** What limits the kernel, and what to try. */
final class Limits {
  private static final int MOST = 4;

  /** After the first, advice that would save less is noise. */
  private static final double LEAST_SAVING = 0.03;

  private Limits() {}

  static Section of(Study study, List<Advice> advice, Sources sources) {
    String saved = study.profile().isTimed() ? "less time" : "fewer instructions";
    List<Map<String, Object>> cards =
        IntStream.range(0, Math.min(MOST, advice.size()))
            .filter(i -> i == 0 || advice.get(i).saving() >= LEAST_SAVING)
            .mapToObj(i -> card(i + 1, advice.get(i), saved, sources))
            .toList();
    return new Section(Map.of("cards", cards));
  }

  private static Map<String, Object> card(int rank, Advice advice, String saved, Sources sources) {
    return Map.of(
        "rank", rank,
        "rule", advice.rule(),
        "heading", advice.title(),
        "saving", "About %s%% %s".formatted(fixed(100 * advice.saving(), 0), saved),
        "condition", advice.condition(),
        "evidence", advice.evidence(),
        "hotspots", advice.hotspots().stream().map(spot -> hotspot(spot, sources)).toList(),
        "remedy", advice.remedy(),
        "section", advice.section());
  }

  private static Map<String, Object> hotspot(Hotspot spot, Sources sources) {
    return Map.of(
        "place", Sources.name(spot.place()),
        "file", Sources.fileName(spot.place().file()),
        "number", spot.place().line(),
        "line", sources.line(spot.place()),
        "note", spot.note());
  }
}
