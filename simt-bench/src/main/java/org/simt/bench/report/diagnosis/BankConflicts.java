package org.simt.bench.report.diagnosis;

import static org.simt.bench.io.text.Numbers.count;
import static org.simt.bench.io.text.Numbers.fixed;
import static org.simt.bench.io.text.Numbers.percent;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.simt.bench.report.study.LineCounts;
import org.simt.bench.report.study.Study;
import org.simt.bench.report.study.Unit;
import org.simt.profile.StallReason;
import org.simt.profile.counter.Counter;

/** Shared accesses whose lanes queue for the same bank. */
final class BankConflicts implements Rule {
  @Override
  public Optional<Advice> check(Study study) {
    LineCounts total = study.total();
    double conflicts = (double) total.conflicts();
    if (conflicts == 0 || conflicts < NOTICEABLE * (double) total.sharedWavefronts()) {
      return Optional.empty();
    }
    double waiting = study.stallShare(StallReason.MIO_THROTTLE, StallReason.SHORT_SCOREBOARD);
    double wasted = conflicts / (double) total.count(Counter.L1_WAVEFRONTS);
    double saving =
        Math.min(
            wasted * Math.max(waiting, study.utilization(Unit.L1)),
            study.headroomRelieving(Set.of(Unit.L1)));
    return Optional.of(
        new Advice(
            "bank-conflicts",
            "Shared memory has bank conflicts",
            Rule.ofLaunch(study, saving),
            "no access had a conflict",
            List.of(
                "%s of %s passes through the banks are repeats, for lanes that want different words of one bank."
                    .formatted(count(total.conflicts()), count(total.sharedWavefronts())),
                "L1 and shared memory are busy %s of the time."
                    .formatted(percent(study.utilization(Unit.L1)))),
            Hotspot.find(study, LineCounts::conflicts, BankConflicts::passes),
            "Spread a warp's addresses over the 32 banks: pad each row by one word, as in"
                + " tile[32][33], or change the indexing so that neighbours use adjacent words.",
            "code"));
  }

  private static String passes(LineCounts line) {
    double requests = (double) line.sharedRequests();
    return "an access takes %s passes where %s would do"
        .formatted(
            fixed((double) line.sharedWavefronts() / requests, 1),
            fixed((double) (line.sharedWavefronts() - line.conflicts()) / requests, 1));
  }
}
