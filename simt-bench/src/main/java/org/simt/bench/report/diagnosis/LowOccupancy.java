package org.simt.bench.report.diagnosis;

import static org.simt.bench.io.text.Numbers.bytes;
import static org.simt.bench.io.text.Numbers.count;
import static org.simt.bench.io.text.Numbers.fixed;
import static org.simt.bench.io.text.Numbers.percent;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.simt.bench.report.occupancy.OccupancyStudy;
import org.simt.bench.report.study.LineCounts;
import org.simt.bench.report.study.Study;
import org.simt.scheduler.occupancy.Limiter;
import org.simt.scheduler.occupancy.Occupancy;

/** A resource that keeps blocks waiting outside an SM whose units have time to spare. */
final class LowOccupancy implements Rule {
  private static final double ENOUGH_OCCUPANCY = 0.6;

  /** Beyond so many waves, a last one that is part empty hardly matters. */
  private static final int FEW_WAVES = 4;

  /** What keeps more blocks out, and what to do about it. */
  private record Cause(String name, String fact, String remedy) {}

  @Override
  public Optional<Advice> check(Study study) {
    Occupancy occupancy = study.profile().occupancy();
    double fraction = study.occupancy().here().fraction();
    if (fraction > ENOUGH_OCCUPANCY || study.waves() <= 1) {
      return Optional.empty();
    }
    // More warps fill the units' idle time, and at best merge all the waves into one.
    double saving = Math.min((1 - fraction) * study.headroom(), 1 - 1 / Math.ceil(study.waves()));
    Cause cause = cause(study.occupancy(), occupancy);
    List<String> evidence = new ArrayList<>();
    evidence.add(
        "%s, so an SM holds %s: %s of its %s warps, an occupancy of %s."
            .formatted(
                cause.fact(),
                count(occupancy.blocksPerSm(), "block"),
                occupancy.warpsPerSm(),
                study.gpu().smResources().maxWarps(),
                percent(occupancy.fraction())));
    study.occupancy().aboutClusters().ifPresent(evidence::add);
    evidence.add(
        "With so few warps to hide each other's waiting, even the busiest unit idles %s of the time."
            .formatted(percent(study.headroom())));
    if (study.waves() < FEW_WAVES && study.waves() != Math.rint(study.waves())) {
      evidence.add(
          "The %s fill the GPU %s times, so the last wave is a tail that leaves it part empty."
              .formatted(count(study.blocks(), "block"), fixed(study.waves(), 2)));
    }
    return Optional.of(
        new Advice(
            "low-occupancy",
            "Occupancy is low, limited by " + cause.name(),
            Rule.ofLaunch(study, saving),
            "the waiting blocks fitted beside the others",
            evidence,
            Hotspot.shares(study, LineCounts::warpCycles, "the warps' time"),
            cause.remedy(),
            "occupancy"));
  }

  private static Cause cause(OccupancyStudy shape, Occupancy occupancy) {
    if (occupancy.fraction() > ENOUGH_OCCUPANCY) {
      // The blocks alone would be enough, so it is their clusters that are not.
      return new Cause(
          "clusters",
          "Without clusters, blocks of " + count(shape.blockThreads(), "thread") + " go anywhere",
          "An SM holds few blocks of clusters, and a cluster needs room on several SMs of one GPC."
              + " Use larger blocks or smaller clusters.");
    }
    if (occupancy.limitedBy().contains(Limiter.REGISTERS)) {
      return new Cause(
          "registers",
          "A thread has " + count(shape.registers(), "register") + shape.caveat(),
          "Keep fewer values alive in each thread, or spread its work over several threads."
              + shape.registerCap().map(LowOccupancy::cap).orElse(""));
    }
    if (occupancy.limitedBy().contains(Limiter.SHARED_MEMORY)) {
      return new Cause(
          "shared memory",
          "A block has " + bytes(shape.sharedBytes()) + " of shared memory",
          "Use smaller tiles, or give each block more threads for the same shared memory.");
    }
    return new Cause(
        "the block size",
        "A block has " + count(shape.blockThreads(), "thread"),
        shape
            .bestBlockSize()
            .map(
                best ->
                    "Blocks of %s threads would give an occupancy of %s."
                        .formatted(best.value(), percent(best.fraction())))
            .orElse("Choose another block size."));
  }

  private static String cap(OccupancyStudy.Point cap) {
    return " At %s registers (__launch_bounds__ or --max-registers) %s warps would fit, but what spills goes to local memory."
        .formatted(cap.value(), cap.warps());
  }
}
