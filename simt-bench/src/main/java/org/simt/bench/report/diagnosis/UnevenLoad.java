package org.simt.bench.report.diagnosis;

import static org.simt.bench.io.text.Numbers.count;
import static org.simt.bench.io.text.Numbers.fixed;

import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import org.simt.bench.report.study.Study;

/** SMs that run out of blocks while others are still at work. */
final class UnevenLoad implements Rule {
  @Override
  public Optional<Advice> check(Study study) {
    LongSummaryStatistics active = study.activeCycles();
    double idle = 1 - active.getAverage() / (double) active.getMax();
    if (active.getCount() < 2 || idle < NOTICEABLE) {
      return Optional.empty();
    }
    return Optional.of(
        new Advice(
            "uneven-load",
            "Some SMs finish long before others",
            Rule.ofLaunch(study, Math.min(idle, study.headroom())),
            "all SMs finished together",
            List.of(
                "The busiest SM works for %s, the average one for %s and the least busy for %s."
                    .formatted(
                        count(active.getMax(), "cycle"),
                        count(Math.round(active.getAverage())),
                        count(active.getMin())),
                "The %s fill the GPU %s times."
                    .formatted(count(study.blocks(), "block"), fixed(study.waves(), 2))),
            List.of(),
            "Cut the work into more and smaller blocks, or into a number that fills the last wave."
                + " If blocks differ in their work, start the long ones first.",
            "balance"));
  }
}
