package org.simt.bench.report.section;

import static org.simt.bench.io.text.Numbers.count;
import static org.simt.bench.io.text.Numbers.fixed;
import static org.simt.bench.io.text.Numbers.percent;

import java.util.LongSummaryStatistics;
import java.util.Map;
import org.simt.bench.report.study.Study;
import org.simt.profile.counter.Counter;

/** How evenly the SMs were loaded. */
final class Balance {
  private Balance() {}

  static Section of(Study study) {
    LongSummaryStatistics active = study.activeCycles();
    String summary =
        "%s in %s waves, on %s of %s. Those worked on average %s as long as the busiest."
            .formatted(
                count(study.blocks(), "block"),
                fixed(study.waves(), 2),
                count(active.getCount()),
                count(study.gpu().smCount(), "SM"),
                percent(active.getAverage() / (double) active.getMax()));
    return new Section(
        Map.of("summary", summary),
        Map.of(
            "cycles", study.profile().cycles(),
            "active", study.bySm(Counter.ACTIVE_CYCLES),
            "blocks", study.bySm(Counter.BLOCKS),
            "instructions", study.bySm(Counter.WARP_INSTRUCTIONS)));
  }
}
