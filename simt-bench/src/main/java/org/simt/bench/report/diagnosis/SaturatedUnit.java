package org.simt.bench.report.diagnosis;

import static org.simt.bench.io.text.Numbers.bytes;
import static org.simt.bench.io.text.Numbers.count;
import static org.simt.bench.io.text.Numbers.percent;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.simt.bench.report.study.Bandwidth;
import org.simt.bench.report.study.Study;
import org.simt.bench.report.study.Unit;
import org.simt.profile.Profile;
import org.simt.profile.counter.Counter;

/**
 * A unit that runs near its peak. Only less work helps, and no counter says how much can go, so the
 * saving is that of a quarter: a known waste that is larger ranks above it.
 */
final class SaturatedUnit implements Rule {
  /** Where Nsight Compute, too, stops blaming latency. */
  static final double BUSY = 0.6;

  private static final double WORK_REMOVED = 0.25;

  @Override
  public Optional<Advice> check(Study study) {
    Unit unit = study.busiestUnit();
    double utilization = study.utilization(unit);
    if (utilization < BUSY) {
      return Optional.empty();
    }
    boolean computes = Unit.compute().contains(unit);
    return Optional.of(
        new Advice(
            unit.name().toLowerCase(Locale.ROOT) + "-bound",
            "Bound by " + unit.phrase(),
            Rule.ofLaunch(study, WORK_REMOVED * utilization),
            computes ? "a quarter of these instructions went" : "a quarter less data moved",
            List.of(
                "No unit is busier: it works %s of the time.".formatted(percent(utilization)),
                work(study, unit)),
            Hotspot.shares(study, unit::demand, computes ? "its instructions" : "the traffic"),
            remedy(unit),
            computes ? "roofline" : "memory"));
  }

  private static String work(Study study, Unit unit) {
    Profile profile = study.profile();
    double peak = Bandwidth.dram(study) * study.cyclesPerSecond();
    return switch (unit) {
      case DRAM ->
          "%s are read and %s written: %s GB/s over the whole launch, where the peak is %s."
              .formatted(
                  bytes((double) profile.dramBytesRead()),
                  bytes((double) profile.dramBytesWritten()),
                  count(Math.round(profile.dramBytesPerSecond() / 1e9)),
                  count(Math.round(peak / 1e9)));
      case L2 ->
          "%s pass between L2 and the SMs, whose L1 hit rate is %s."
              .formatted(bytes((double) study.l2Bytes()), percent(profile.l1HitRate()));
      case L1 ->
          "Loads and stores take %s through it, and an SM makes one a cycle."
              .formatted(count(unit.demand(study.total())) + " passes");
      case TEXTURE ->
          "%s take %s through it, and an SM makes one a cycle at best."
              .formatted(
                  count(study.total().count(Counter.PIPE_TEX), "texture or surface instruction"),
                  count(unit.demand(study.total())) + " passes");
      default ->
          "It takes %s of the launch's %s."
              .formatted(
                  count(unit.demand(study.total())),
                  count(profile.warpInstructions(), "warp instruction"));
    };
  }

  private static String remedy(Unit unit) {
    return switch (unit) {
      case ISSUE ->
          "Execute fewer instructions: unroll short loops, hoist index arithmetic out of them, and"
              + " load vectors such as float4.";
      case ALU ->
          "Do less integer work: hoist index arithmetic out of loops, keep indices in 32 bits, and"
              + " avoid division by a variable.";
      case FMA, FP16 ->
          "This is where a compute kernel should be. Only less arithmetic helps, or tensor cores"
              + " for matrix products.";
      case FP64 -> "Use float where its precision is enough, and write constants as 1.0f, not 1.0.";
      case SPECIAL ->
          "Use fewer divisions, roots, transcendentals and conversions: multiply by a reciprocal,"
              + " and keep results that repeat.";
      case TENSOR -> "This is where a matrix kernel should be. Only narrower inputs are faster.";
      case TEXTURE ->
          "Take fewer samples, use narrower texels, and keep each four lanes close together. What"
              + " needs no filter is read faster by an ordinary load.";
      case L1 ->
          "Load each value once and reuse it from a register: let a thread compute several outputs.";
      case L2 ->
          "Reuse data inside the SM: load a tile into shared memory once, or shrink what the"
              + " resident warps touch until it fits in L1.";
      case DRAM ->
          "Move fewer bytes: use narrower types, or fuse this kernel with the one that makes or"
              + " uses its data. Tuning its instructions will gain nothing.";
    };
  }
}
