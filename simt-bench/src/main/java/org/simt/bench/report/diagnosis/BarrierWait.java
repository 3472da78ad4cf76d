package org.simt.bench.report.diagnosis;

import java.util.Optional;
import org.simt.bench.report.study.Study;
import org.simt.profile.StallReason;

/** Warps that stand at barriers and fences. */
final class BarrierWait implements Rule {
  @Override
  public Optional<Advice> check(Study study) {
    return new ExposedStall(
            "barrier-wait",
            "Warps wait for each other",
            "stand at a barrier or a fence",
            "Give the warps of a block equal work between barriers, use shuffles within a warp, or"
                + " make blocks smaller so that another can run while one waits.")
        .check(study, StallReason.BARRIER, StallReason.MEMBAR);
  }
}
