package org.simt.bench.report.diagnosis;

import static org.simt.bench.io.text.Numbers.count;
import static org.simt.bench.io.text.Numbers.percent;

import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import org.simt.bench.report.study.LineCounts;
import org.simt.bench.report.study.Study;
import org.simt.bench.report.study.Unit;
import org.simt.profile.StallReason;
import org.simt.profile.counter.Counter;

/** Atomics on global memory, which L2 applies to an address one after another. */
final class GlobalAtomics implements Rule {
  @Override
  public Optional<Advice> check(Study study) {
    long atomics = operations(study.total());
    double share = (double) atomics / (double) Math.max(1, atomics + study.total().sectors());
    double waiting =
        study.stallShare(StallReason.LONG_SCOREBOARD, StallReason.LG_THROTTLE, StallReason.DRAIN);
    if (share * waiting < NOTICEABLE) {
      return Optional.empty();
    }
    double headroom = study.headroomRelieving(EnumSet.of(Unit.L1, Unit.L2));
    return Optional.of(
        new Advice(
            "global-atomics",
            "Global atomics queue up in L2",
            Rule.ofLaunch(study, Math.min(share * waiting, headroom)),
            "few of them reached global memory",
            List.of(
                "%s make up %s of the global traffic; those on one address take turns."
                    .formatted(count(atomics, "atomic operation"), percent(share)),
                "Warps wait for global memory in %s of their cycles.".formatted(percent(waiting))),
            Hotspot.shares(study, GlobalAtomics::operations, "the atomics"),
            "Combine first: accumulate in registers or shared memory, and let one thread of each"
                + " block add the total. Or let each thread gather its output instead of scattering.",
            "code"));
  }

  private static long operations(LineCounts line) {
    return line.count(Counter.GLOBAL_ATOMIC_SECTORS, Counter.GLOBAL_REDUCTION_SECTORS);
  }
}
