package org.simt.bench.report.diagnosis;

import java.util.Optional;
import org.simt.bench.report.study.Study;
import org.simt.profile.StallReason;

/** Instructions that each need the result of the one before. */
final class DependentChains implements Rule {
  @Override
  public Optional<Advice> check(Study study) {
    return new ExposedStall(
            "dependent-chains",
            "Instructions wait for the ones before them",
            "wait for a result of arithmetic or shared memory, or for a branch,",
            "Give each thread independent work to interleave: unroll the loop, and keep several"
                + " partial sums instead of one.")
        .check(study, StallReason.WAIT, StallReason.SHORT_SCOREBOARD, StallReason.BRANCH_RESOLVING);
  }
}
