package org.simt.bench.report.diagnosis;

import static org.simt.bench.io.text.Numbers.count;
import static org.simt.bench.io.text.Numbers.fixed;
import static org.simt.bench.io.text.Numbers.percent;
import static org.simt.profile.counter.Counter.GLOBAL_LOAD_IDEAL_SECTORS;
import static org.simt.profile.counter.Counter.GLOBAL_LOAD_REQUESTS;
import static org.simt.profile.counter.Counter.GLOBAL_LOAD_SECTORS;
import static org.simt.profile.counter.Counter.GLOBAL_STORE_IDEAL_SECTORS;
import static org.simt.profile.counter.Counter.GLOBAL_STORE_REQUESTS;
import static org.simt.profile.counter.Counter.GLOBAL_STORE_SECTORS;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.simt.bench.report.study.LineCounts;
import org.simt.bench.report.study.Study;
import org.simt.bench.report.study.Unit;
import org.simt.profile.StallReason;
import org.simt.profile.counter.Counter;

/** Global loads and stores that touch more sectors than their bytes need. */
final class UncoalescedAccess implements Rule {
  @Override
  public Optional<Advice> check(Study study) {
    LineCounts total = study.total();
    double excess = (double) excessSectors(total) / (double) Math.max(1, total.sectors());
    if (excess < NOTICEABLE) {
      return Optional.empty();
    }
    List<String> evidence = new ArrayList<>();
    evidence.add(
        "%s of the %s that warps touched would not be needed if their lanes' addresses were adjacent."
            .formatted(percent(excess), count(total.sectors(), "32-byte sector")));
    perRequest(total).forEach(text -> evidence.add("On average a " + text + "."));
    return Optional.of(
        new Advice(
            "uncoalesced-access",
            "Global accesses are not coalesced",
            Rule.ofLaunch(study, saving(study, excess)),
            "each access touched only the sectors that it needs",
            evidence,
            Hotspot.find(
                study,
                UncoalescedAccess::excessSectors,
                line -> "a " + String.join("; a ", perRequest(line))),
            "Let consecutive threads touch consecutive addresses: swap the indices, use a structure"
                + " of arrays, or pass a tile through shared memory and reorder it there.",
            "memory"));
  }

  private static double saving(Study study, double excess) {
    double waiting =
        study.stallShare(StallReason.LONG_SCOREBOARD, StallReason.LG_THROTTLE, StallReason.DRAIN);
    double memory =
        Math.max(waiting, Math.max(study.utilization(Unit.L1), study.utilization(Unit.L2)));
    // The bytes that were really asked for still have to come from DRAM.
    double neededBytes = (double) study.total().idealSectors() * Study.SECTOR_BYTES;
    double dramLeft = Math.min(1, neededBytes / (double) Math.max(1, study.dramBytes()));
    double floor =
        Math.max(study.utilization(Unit.compute()), dramLeft * study.utilization(Unit.DRAM));
    return Math.min(excess * memory, 1 - floor);
  }

  private static long excessSectors(LineCounts line) {
    return line.sectors() - line.idealSectors();
  }

  private static List<String> perRequest(LineCounts line) {
    List<String> texts = new ArrayList<>();
    describe(line, "load", GLOBAL_LOAD_REQUESTS, GLOBAL_LOAD_SECTORS, GLOBAL_LOAD_IDEAL_SECTORS)
        .ifPresent(texts::add);
    describe(line, "store", GLOBAL_STORE_REQUESTS, GLOBAL_STORE_SECTORS, GLOBAL_STORE_IDEAL_SECTORS)
        .ifPresent(texts::add);
    return texts;
  }

  private static Optional<String> describe(
      LineCounts line, String access, Counter requests, Counter sectors, Counter ideal) {
    double count = (double) line.count(requests);
    return line.count(sectors) == line.count(ideal)
        ? Optional.empty()
        : Optional.of(
            "%s touches %s sectors where %s would do"
                .formatted(
                    access,
                    fixed((double) line.count(sectors) / count, 1),
                    fixed((double) line.count(ideal) / count, 1)));
  }
}
