package org.simt.check;

import java.util.List;
import java.util.Objects;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;
import org.simt.diagnostic.Finding;
import org.simt.execute.program.Program;
import org.simt.execute.warp.Block;
import org.simt.execute.warp.ClusterLayout;
import org.simt.execute.warp.Extent;
import org.simt.execute.warp.Fault;
import org.simt.execute.warp.Lanes;
import org.simt.execute.warp.MemoryAccess;
import org.simt.execute.warp.MemoryAccess.Kind;
import org.simt.execute.warp.Scope;
import org.simt.execute.warp.Space;
import org.simt.execute.warp.Warp;

/**
 * Hands each event of a kernel as written to the checks that it concerns. Here and in them, a pc is
 * one of the program that was compiled as written.
 */
final class Checks {
  private final Program program;

  private final Findings findings;
  private final Addresses addresses;
  private final RaceCheck races;
  private final BarrierCheck barriers;
  private final MaskCheck masks;
  private final UninitializedCheck uninitialized;
  private final @Nullable Footprint footprint;
  private final Actors actors;
  private final AsyncRaces asyncRaces;
  private final LifetimeCheck lifetimes;
  final CheckedBlocks blocks;
  final AsyncCheck asynchronous;
  final BulkCheck bulk;
  final AccumulatorCheck accumulators;

  Checks(
      Program program,
      Program running,
      StepMap steps,
      ClusterLayout clusters,
      Extent blockSize,
      WrittenMemory written,
      @Nullable Footprint footprint) {
    this.program = program;
    this.footprint = footprint;
    written.startLaunch();
    Stamps stamps = new Stamps(clusters.grid().count(), program.instructions().size());
    blocks = new CheckedBlocks(stamps);
    findings = new Findings(program);
    addresses = new Addresses(program, written.memory());
    actors = new Actors(program, stamps, clusters.grid(), blockSize);
    asyncRaces = new AsyncRaces(stamps, findings, actors);
    Rivals rivals = new Rivals(program, stamps, clusters);
    GlobalShadow global = new GlobalShadow(written.memory());
    RaceReport report =
        new RaceReport(program, addresses, stamps, findings, rivals, actors, asyncRaces);
    races = new RaceCheck(program, stamps, rivals, global, report);
    lifetimes = new LifetimeCheck(stamps, findings, actors);
    uninitialized = new UninitializedCheck(written, addresses, findings);
    ProxyCheck proxies = new ProxyCheck(program, stamps, findings, actors);
    RangeCheck ranges =
        new RangeCheck(stamps, rivals, global, races, proxies, addresses, asyncRaces);
    asynchronous = new AsyncCheck(stamps, actors, uninitialized, ranges, lifetimes);
    bulk =
        new BulkCheck(stamps, findings, asynchronous, ranges, uninitialized, lifetimes, footprint);
    accumulators = new AccumulatorCheck(running, findings);
    barriers = new BarrierCheck(program, findings);
    masks = new MaskCheck(program, steps, findings);
  }

  List<Finding> finish() {
    asyncRaces.finish();
    blocks
        .running()
        .forEach(
            (block, checked) -> {
              for (Warp warp : block.warps()) {
                masks.stuck(checked.of(warp).calls(), warp);
              }
            });
    return findings.list();
  }

  void blockEnded(Block block) {
    lifetimes.ended(blocks.of(block));
    blocks.end(block);
  }

  CheckedWarp of(Warp warp) {
    return blocks.of(warp).of(warp);
  }

  /** An access, with the packed data of a store. */
  void accessed(Warp warp, int pc, MemoryAccess access, int[] stored) {
    CheckedBlock block = blocks.of(warp);
    if (access.passesArguments) {
      uninitialized.accessed(block, warp, pc, access);
      return;
    }
    if (footprint != null && access.space == Space.GLOBAL) {
      footprint.add(findings.placeOf(pc), access);
    }
    int outside = 0;
    if (addresses.mayOverrun(warp, pc, access)) {
      for (int rest = access.lanes; rest != 0; rest &= rest - 1) {
        int lane = Lanes.first(rest);
        outside |= reportsOverrun(warp, pc, access, lane) ? 1 << lane : 0;
      }
    }
    // One bug, one finding: a lane that is out of bounds is not also said to race.
    access.lanes ^= outside;
    Kind made = access.kind;
    if (made == Kind.REDUCTION) {
      // The compiler makes one of an atomic whose result is dead.
      access.kind = Objects.requireNonNull(program.instructions().get(pc).operation().accessKind());
    }
    masks.accessed(block.of(warp).calls(), warp, pc, access.lanes);
    uninitialized.accessed(block, warp, pc, access);
    if ((access.space == Space.GLOBAL || access.space == Space.SHARED)
        && !actors.startsOperations(pc)) {
      if (access.space == Space.SHARED && access.rank != warp.block().rank()) {
        lifetimes.accessed(block, warp, pc, access);
      }
      races.accessed(block, warp, pc, access, stored);
    }
    access.kind = made;
    access.lanes ^= outside;
  }

  /** An access that will be shown later has been made, so other threads can already see it. */
  void madeEarly(Warp warp, MemoryAccess access) {
    races.announce(blocks.of(warp), warp, access);
  }

  /** An access has its result; it is null if it was an atomic that one lane made for all. */
  void delivered(Warp warp, int pc, @Nullable MemoryAccess access) {
    CheckedBlock block = blocks.running().get(warp.block());
    if (block != null) {
      races.delivered(block, warp, access == null ? block.of(warp).aggregatedAtomic(pc) : access);
    }
  }

  void fenced(Warp warp, int lanes, Scope scope) {
    CheckedBlock block = blocks.of(warp);
    block.of(warp).lanesThatReadVolatile &= ~lanes;
    for (int rest = lanes; rest != 0; rest &= rest - 1) {
      block.order.fence(
          warp.index() * Lanes.COUNT + Lanes.first(rest), block.cluster.actual(scope));
    }
  }

  void copiesAwaited(Warp warp, int lanes, int unfinished) {
    CheckedBlock block = blocks.of(warp);
    block.of(warp).copies().await(lanes, unfinished, races.landing(block, warp));
  }

  void arrived(Warp warp, int pc, int lanes, int barrier, int threads, boolean waits) {
    barriers.arrived(blocks.of(warp), warp, pc, lanes, barrier, threads, waits);
  }

  void barrierReleased(Block block, int barrier) {
    barriers.released(blocks.of(block), barrier);
  }

  void calledCollective(Warp warp, int pc, int lanes, int[] memberMasks) {
    masks.called(of(warp).calls(), warp, pc, lanes, memberMasks);
  }

  /** Checks the masks now, and orders the lanes' accesses when {@code inTurn} says so. */
  void lanesMet(Warp warp, int lanes, Executor inTurn) {
    BlockOrder order = blocks.of(warp).order;
    int live = warp.paths().liveLanes();
    masks.met(
        of(warp).calls(),
        warp,
        lanes,
        group -> inTurn.execute(() -> order.syncLanes(warp.index(), group, live)));
  }

  /** A fault that does not end the launch, with the access that was under way. */
  void faulted(Fault fault, int pc, MemoryAccess access) {
    if (fault.kind() != Finding.Kind.OUT_OF_BOUNDS
        || !reportsOverrun(fault.warp(), pc, access, fault.lane())) {
      findings.add(fault.kind(), pc, fault::getMessage);
    }
  }

  /** Reports a lane of an access that has left its variable, and says whether it has. */
  private boolean reportsOverrun(Warp warp, int pc, MemoryAccess access, int lane) {
    String what = addresses.overrun(warp, pc, access, lane);
    if (what != null) {
      findings.add(Finding.Kind.OUT_OF_BOUNDS, pc, () -> warp.describeThread(lane) + ' ' + what);
    }
    return what != null;
  }
}
