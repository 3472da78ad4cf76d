package org.simt.bench.report.section;

import java.util.Optional;
import org.simt.bench.report.study.Study;
import org.simt.bench.report.watch.StepRecorder;
import org.simt.bench.report.watch.WarpId;
import org.simt.bench.report.watch.WarpStates;

/** A launch, and what was recorded of its warps. */
public record ShownLaunch(Study study, Optional<WarpStates> states, Optional<Steps> steps) {
  /**
   * The steps of some warps.
   *
   * @param asWritten false if they are those of the optimised program
   * @param mostDivergent the warp that split most often, if that is known
   */
  public record Steps(StepRecorder recorder, boolean asWritten, Optional<WarpId> mostDivergent) {}
}
