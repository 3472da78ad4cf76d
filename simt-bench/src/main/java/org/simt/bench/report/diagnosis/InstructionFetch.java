package org.simt.bench.report.diagnosis;

import java.util.Optional;
import org.simt.bench.report.study.Study;
import org.simt.profile.StallReason;

/** Code and constants that are not in their caches. */
final class InstructionFetch implements Rule {
  @Override
  public Optional<Advice> check(Study study) {
    return new ExposedStall(
            "instruction-fetch",
            "Warps wait for their instructions",
            "wait for code or constants to be fetched",
            "If the kernel is long, unroll and inline less, so that its loop fits the instruction"
                + " cache. If it is short, this is its cold start: give each launch more work.")
        .check(study, StallReason.NO_INSTRUCTION, StallReason.IMC_MISS);
  }
}
