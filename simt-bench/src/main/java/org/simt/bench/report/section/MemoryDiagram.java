package org.simt.bench.report.section;

import static org.simt.bench.io.text.Numbers.bytes;
import static org.simt.bench.io.text.Numbers.count;
import static org.simt.bench.io.text.Numbers.fixed;
import static org.simt.bench.io.text.Numbers.percent;
import static org.simt.bench.report.section.Section.figure;
import static org.simt.profile.counter.Counter.GLOBAL_ATOMIC_SECTORS;
import static org.simt.profile.counter.Counter.GLOBAL_LOAD_SECTORS;
import static org.simt.profile.counter.Counter.GLOBAL_REDUCTION_SECTORS;
import static org.simt.profile.counter.Counter.GLOBAL_STORE_SECTORS;
import static org.simt.profile.counter.Counter.L2_READ_SECTORS;
import static org.simt.profile.counter.Counter.L2_WRITE_SECTORS;
import static org.simt.profile.counter.Counter.LOCAL_LOAD_SECTORS;
import static org.simt.profile.counter.Counter.LOCAL_STORE_SECTORS;
import static org.simt.profile.counter.Counter.SHARED_LOADS;
import static org.simt.profile.counter.Counter.SHARED_STORES;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import org.simt.bench.report.study.LineCounts;
import org.simt.bench.report.study.Study;
import org.simt.bench.report.study.Unit;
import org.simt.profile.Profile;
import org.simt.profile.counter.Counter;

/**
 * A diagram of the memory hierarchy. It shows the bytes that crossed each link, each level's hit
 * rate and load, and how long requests waited.
 */
final class MemoryDiagram {
  private static final double THINNEST = 1.5;
  private static final double THICKEST = 12;

  /** The bytes that went towards the warps, and away from them. */
  private record Link(double read, double written) {
    Map<String, Object> text(double mostBytes) {
      return Map.of(
          "read",
          bytes(read) + " read",
          "written",
          bytes(written) + " written",
          "anyRead",
          read > 0,
          "anyWritten",
          written > 0,
          "readWidth",
          width(read / mostBytes),
          "writtenWidth",
          width(written / mostBytes));
    }
  }

  private MemoryDiagram() {}

  static Section of(Study study) {
    Profile profile = study.profile();
    LineCounts total = study.total();
    Link l1 =
        new Link(
            sectorBytes(total, GLOBAL_LOAD_SECTORS, LOCAL_LOAD_SECTORS, Counter.TEXTURE_SECTORS)
                - sectorBytes(total, Counter.SURFACE_WRITE_SECTORS),
            sectorBytes(
                total,
                GLOBAL_STORE_SECTORS,
                LOCAL_STORE_SECTORS,
                GLOBAL_ATOMIC_SECTORS,
                GLOBAL_REDUCTION_SECTORS,
                Counter.SURFACE_WRITE_SECTORS));
    Link l2 = new Link(sectorBytes(total, L2_READ_SECTORS), sectorBytes(total, L2_WRITE_SECTORS));
    Link dram = new Link((double) profile.dramBytesRead(), (double) profile.dramBytesWritten());
    double most =
        List.of(l1, l2, dram).stream()
            .flatMapToDouble(link -> DoubleStream.of(link.read(), link.written()))
            .reduce(1, Math::max);
    String rate = count(Math.round(profile.dramBytesPerSecond() / 1e9)) + " GB/s";
    return new Section(
        Map.of(
            "toL1", l1.text(most),
            "toL2", l2.text(most),
            "toDram", dram.text(most),
            "toShared", sharedLink(total),
            "warps", warps(profile),
            "l1", level(study, Unit.L1, hits(profile.l1Sectors(), profile.l1HitRate())),
            "l2", level(study, Unit.L2, hits(profile.l2Sectors(), profile.l2HitRate())),
            "dram", level(study, Unit.DRAM, rate),
            "shared", shared(total),
            "figures", figures(profile, total)));
  }

  private static List<Map<String, String>> figures(Profile profile, LineCounts total) {
    List<Map<String, String>> figures = new ArrayList<>();
    if (total.count(Counter.L1_MISS_REQUESTS) > 0) {
      figures.add(
          figure("cycles for a miss in L1", count(Math.round(profile.memoryLatencyCycles()))));
      figures.add(figure("of the time, no miss entry", percent(profile.missEntryStallRate())));
    }
    bulk(figures, "of bulk loads, past L1", total.count(Counter.BULK_LOAD_BYTES));
    bulk(
        figures,
        "of bulk stores and reductions",
        total.count(Counter.BULK_STORE_BYTES, Counter.BULK_REDUCTION_BYTES));
    long texels = total.count(Counter.TEXTURE_SECTORS);
    if (texels > 0) {
      double hits = (double) total.count(Counter.TEXTURE_SECTOR_HITS) / texels;
      figures.add(
          figure("through the texture pipe", bytes(sectorBytes(total, Counter.TEXTURE_SECTORS))));
      figures.add(figure("texture hits in L1", percent(hits)));
    }
    figures.add(figure("L1 evictions", count(total.count(Counter.L1_EVICTIONS))));
    figures.add(figure("L2 evictions", count(total.count(Counter.L2_EVICTIONS))));
    if (total.count(Counter.DRAM_ACCESSES) > 0) {
      figures.add(figure("DRAM row hits", percent(profile.dramRowHitRate())));
      figures.add(figure("cycles in DRAM's queue", count(Math.round(profile.dramQueueCycles()))));
    }
    policies(
        figures,
        "L1",
        total.count(Counter.L1_BYPASSES),
        total.count(Counter.L1_PREFETCHES),
        total.count(Counter.L1_USEFUL_PREFETCHES));
    policies(
        figures,
        "L2",
        total.count(Counter.L2_BYPASSES),
        total.count(Counter.L2_PREFETCHES),
        total.count(Counter.L2_USEFUL_PREFETCHES));
    return figures;
  }

  private static void bulk(List<Map<String, String>> figures, String what, long moved) {
    if (moved > 0) {
      figures.add(figure(what, bytes((double) moved)));
    }
  }

  /** What a cache's policies and the kernel's hints did, if anything. */
  private static void policies(
      List<Map<String, String>> figures, String cache, long bypasses, long prefetches, long used) {
    if (bypasses > 0) {
      figures.add(figure(cache + " bypasses", count(bypasses)));
    }
    if (prefetches > 0) {
      String share = percent((double) used / (double) prefetches);
      figures.add(figure(cache + " prefetches, " + share + " used", count(prefetches)));
    }
  }

  private static Map<String, String> warps(Profile profile) {
    boolean any = profile.globalRequests() > 0;
    return Map.of(
        "requests", count(profile.globalRequests()),
        "sectors", any ? fixed(profile.sectorsPerRequest(), 1) : "-",
        "coalesced", any ? percent(profile.coalescingEfficiency()) : "-");
  }

  private static Map<String, Object> sharedLink(LineCounts total) {
    return Map.of(
        "read",
        count(total.count(SHARED_LOADS), "load"),
        "written",
        count(total.count(SHARED_STORES), "store"),
        "anyRead",
        total.count(SHARED_LOADS) > 0,
        "anyWritten",
        total.count(SHARED_STORES) > 0,
        "readWidth",
        width(0),
        "writtenWidth",
        width(0));
  }

  private static Map<String, String> shared(LineCounts total) {
    double passes = (double) total.sharedWavefronts() / (double) total.sharedRequests();
    return total.sharedRequests() == 0
        ? Map.of("passes", "not used", "conflicts", "")
        : Map.of(
            "passes",
            fixed(passes, 1) + " passes each",
            "conflicts",
            count(total.conflicts(), "conflict"));
  }

  private static Map<String, String> level(Study study, Unit unit, String headline) {
    double busy = study.utilization(unit);
    return Map.of("headline", headline, "busy", percent(busy), "share", fixed(busy, 3));
  }

  private static String hits(long sectors, double rate) {
    return sectors == 0 ? "not used" : percent(rate) + " hit";
  }

  private static double sectorBytes(LineCounts total, Counter... sectors) {
    return (double) total.count(sectors) * Study.SECTOR_BYTES;
  }

  private static String width(double share) {
    return fixed(THINNEST + (THICKEST - THINNEST) * share, 1);
  }
}
