package org.simt.check;

import java.util.ArrayDeque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;
import org.simt.diagnostic.Finding;
import org.simt.execute.program.Program;
import org.simt.execute.warp.Block;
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
  private final Stamps stamps;
  private final Findings findings;
  private final Addresses addresses;
  private final RaceCheck races;
  private final BarrierCheck barriers;
  private final MaskCheck masks;
  private final UninitializedCheck uninitialized;
  private final @Nullable Footprint footprint;
  private final QuietReads.Pool pool = new QuietReads.Pool();
  private final ArrayDeque<EarlyEvents.Event> spareEvents = new ArrayDeque<>();
  private final Map<Block, CheckedBlock> blocks = new LinkedHashMap<>();
  private @Nullable Block lastBlock;
  private @Nullable CheckedBlock lastChecked;

  Checks(
      Program program,
      StepMap steps,
      Extent gridSize,
      WrittenMemory written,
      @Nullable Footprint footprint) {
    this.program = program;
    this.footprint = footprint;
    written.startLaunch();
    stamps = new Stamps(gridSize.count(), program.instructions().size());
    findings = new Findings(program);
    addresses = new Addresses(program, written.memory());
    races = new RaceCheck(program, written.memory(), stamps, findings);
    barriers = new BarrierCheck(program, findings);
    masks = new MaskCheck(program, steps, findings);
    uninitialized = new UninitializedCheck(written, addresses, findings);
  }

  List<Finding> finish() {
    blocks.forEach(
        (block, checked) -> {
          for (Warp warp : block.warps()) {
            masks.stuck(checked.of(warp).calls(), warp);
          }
        });
    return findings.list();
  }

  void blockStarted(Block block) {
    blocks.put(block, new CheckedBlock(stamps, block, pool, spareEvents));
    lastBlock = null;
  }

  void blockEnded(Block block) {
    checked(block).quietReads.clear();
    blocks.remove(block);
  }

  CheckedWarp of(Warp warp) {
    return checked(warp.block()).of(warp);
  }

  /** An access, with the packed data of a store. */
  void accessed(Warp warp, int pc, MemoryAccess access, int[] stored) {
    CheckedBlock block = checked(warp.block());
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
    if (access.space == Space.GLOBAL || access.space == Space.SHARED) {
      races.accessed(block, warp, pc, access, stored);
    }
    access.kind = made;
    access.lanes ^= outside;
  }

  /** An access that will be shown later has been made, so other threads can already see it. */
  void madeEarly(Warp warp, MemoryAccess access) {
    races.announce(checked(warp.block()), warp, access);
  }

  /** An access has its result; it is null if it was an atomic that one lane made for all. */
  void delivered(Warp warp, int pc, @Nullable MemoryAccess access) {
    CheckedBlock block = blocks.get(warp.block());
    if (block != null) {
      races.delivered(block, warp, access == null ? block.of(warp).aggregatedAtomic(pc) : access);
    }
  }

  void fenced(Warp warp, int lanes, Scope scope) {
    CheckedBlock block = checked(warp.block());
    block.of(warp).lanesThatReadVolatile &= ~lanes;
    for (int rest = lanes; rest != 0; rest &= rest - 1) {
      block.order.fence(warp.index() * Lanes.COUNT + Lanes.first(rest), scope);
    }
  }

  void copiesAwaited(Warp warp, int lanes, int unfinished) {
    CheckedBlock block = checked(warp.block());
    block.of(warp).copies().await(lanes, unfinished, races.landing(block, warp));
  }

  void arrived(Warp warp, int pc, int lanes, int barrier, int threads, boolean waits) {
    barriers.arrived(checked(warp.block()), warp, pc, lanes, barrier, threads, waits);
  }

  void barrierReleased(Block block, int barrier) {
    barriers.released(checked(block), barrier);
  }

  void calledCollective(Warp warp, int pc, int lanes, int[] memberMasks) {
    masks.called(of(warp).calls(), warp, pc, lanes, memberMasks);
  }

  /** Checks the masks now, and orders the lanes' accesses when {@code inTurn} says so. */
  void lanesMet(Warp warp, int lanes, Executor inTurn) {
    BlockOrder order = checked(warp.block()).order;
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

  private CheckedBlock checked(Block block) {
    if (block != lastBlock) {
      lastBlock = block;
      lastChecked = blocks.get(block);
    }
    return Objects.requireNonNull(lastChecked);
  }
}
