package org.simt.bench.report.diagnosis;

import static org.simt.bench.io.text.Numbers.count;
import static org.simt.bench.io.text.Numbers.percent;

import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.simt.bench.report.study.LineCounts;
import org.simt.bench.report.study.Study;
import org.simt.bench.report.study.Unit;
import org.simt.profile.StallReason;
import org.simt.profile.counter.Counter;

/** Spilled registers and indexed arrays, which take the path of global memory. */
final class LocalMemory implements Rule {
  @Override
  public Optional<Advice> check(Study study) {
    long local = localSectors(study.total());
    double share = (double) local / (double) Math.max(1, local + study.total().sectors());
    if (share < NOTICEABLE) {
      return Optional.empty();
    }
    Set<Unit> path = EnumSet.range(Unit.L1, Unit.DRAM);
    double waiting = study.stallShare(StallReason.LONG_SCOREBOARD, StallReason.LG_THROTTLE);
    double saving =
        Math.min(share * Math.max(waiting, study.utilization(path)), study.headroomRelieving(path));
    return Optional.of(
        new Advice(
            "local-memory",
            "Threads keep their variables in local memory",
            Rule.ofLaunch(study, saving),
            "they stayed in registers",
            List.of(
                "Local loads and stores touch %s, %s of all that go through L1."
                    .formatted(count(local, "sector"), percent(share))),
            Hotspot.shares(study, LocalMemory::localSectors, "the local sectors"),
            "An array is local when its index is not known at compile time: unroll the loop, or"
                + " move the array to shared memory. If registers spill, raise their cap.",
            "memory"));
  }

  private static long localSectors(LineCounts line) {
    return line.count(Counter.LOCAL_LOAD_SECTORS, Counter.LOCAL_STORE_SECTORS);
  }
}
