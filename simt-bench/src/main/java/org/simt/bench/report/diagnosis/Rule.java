package org.simt.bench.report.diagnosis;

import java.util.Optional;
import org.simt.bench.report.study.Study;

/** Looks for one kind of limit. */
interface Rule {
  /** A waste or a stall below this share is not worth a reader's attention. */
  double NOTICEABLE = 0.1;

  /** The advice, if the launch shows this rule's symptom. */
  Optional<Advice> check(Study study);

  /** Turns a share of the work's time into a share of the launch's, whose overhead stays. */
  static double ofLaunch(Study study, double shareOfWork) {
    return shareOfWork * Math.min(1, study.workCycles() / (double) study.profile().cycles());
  }
}
