package org.simt.check;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.simt.diagnostic.Finding;
import org.simt.execute.program.Program;
import org.simt.execute.warp.Block;
import org.simt.execute.warp.ExecutionListener;
import org.simt.execute.warp.Extent;
import org.simt.execute.warp.Fault;
import org.simt.execute.warp.Lanes;
import org.simt.execute.warp.MemoryAccess;
import org.simt.execute.warp.Scope;
import org.simt.execute.warp.Space;
import org.simt.execute.warp.Warp;

/**
 * Checks one launch of a program that was compiled as written. It lets the launch go on past a bad
 * access, so that one run finds as much as it can.
 */
public final class Checker implements ExecutionListener {
  private final Stamps stamps;
  private final Findings findings;
  private final Addresses addresses;
  private final RaceCheck races;
  private final BarrierCheck barriers;
  private final MaskCheck masks;

  private final UninitializedCheck uninitialized;
  private final QuietReads.Pool pool = new QuietReads.Pool();
  private final Map<Block, CheckedBlock> blocks = new LinkedHashMap<>();

  public Checker(Program program, Extent gridSize, WrittenMemory written) {
    written.startLaunch();
    stamps = new Stamps(gridSize.count(), program.instructions().size());
    findings = new Findings(program);
    addresses = new Addresses(program, written.memory());
    races = new RaceCheck(program, written.memory(), stamps, findings);
    barriers = new BarrierCheck(program, findings);
    masks = new MaskCheck(program, findings);
    uninitialized = new UninitializedCheck(written, addresses, findings);
  }

  /**
   * What has been found, in the order of first occurrence. Ask once, when the launch has stopped.
   */
  public List<Finding> finish() {
    blocks.forEach(
        (block, checked) -> {
          for (Warp warp : block.warps()) {
            masks.stuck(checked.of(warp).calls(), warp);
          }
        });
    return findings.list();
  }

  @Override
  public void blockStarted(Block block) {
    blocks.put(block, new CheckedBlock(stamps, block, pool));
  }

  @Override
  public void blockEnded(Block block) {
    checked(block).quietReads.clear();
    blocks.remove(block);
  }

  @Override
  public void accessed(Warp warp, MemoryAccess access) {
    int outside = 0;
    if (addresses.mayOverrun(warp, access)) {
      for (int rest = access.lanes; rest != 0; rest &= rest - 1) {
        outside |= reportsOverrun(warp, Lanes.first(rest)) ? Integer.lowestOneBit(rest) : 0;
      }
    }
    // One bug, one finding: a lane that is out of bounds is not also said to race.
    access.lanes ^= outside;
    CheckedBlock block = checked(warp.block());
    masks.accessed(block.of(warp).calls(), warp, access.lanes);
    uninitialized.accessed(block, warp, access);
    if (access.space == Space.GLOBAL || access.space == Space.SHARED) {
      races.accessed(block, warp, access);
    }

    access.lanes ^= outside;
  }

  @Override
  public void delivered(Warp warp, MemoryAccess access) {
    CheckedBlock block = blocks.get(warp.block());
    if (block != null) {
      races.delivered(block, warp, access);
    }
  }

  @Override
  public void passedArguments(Warp warp, MemoryAccess access) {
    uninitialized.accessed(checked(warp.block()), warp, access);
  }

  @Override
  public void fenced(Warp warp, int lanes, Scope scope) {
    CheckedBlock block = checked(warp.block());
    block.of(warp).lanesThatReadVolatile &= ~lanes;
    for (int rest = lanes; rest != 0; rest &= rest - 1) {
      block.order.fence(warp.index() * Lanes.COUNT + Lanes.first(rest), scope);
    }
  }

  @Override
  public void copiesCommitted(Warp warp, int lanes) {
    checked(warp.block()).of(warp).copies().commit(lanes);
  }

  @Override
  public void copiesAwaited(Warp warp, int lanes, int unfinished) {
    CheckedBlock block = checked(warp.block());
    block.of(warp).copies().await(lanes, unfinished, races.landing(block, warp));
  }

  @Override
  public void copiesHandedOver(Warp warp, int lanes) {
    copiesAwaited(warp, lanes, -1);
  }

  @Override
  public void arrived(Warp warp, int lanes, int barrier, int threads, boolean waits) {
    barriers.arrived(checked(warp.block()), warp, lanes, barrier, threads, waits);
  }

  @Override
  public void barrierReleased(Block block, int barrier) {
    barriers.released(checked(block), barrier);
  }

  @Override
  public void calledCollective(Warp warp, int lanes, int[] memberMasks) {
    masks.called(checked(warp.block()).of(warp).calls(), warp, lanes, memberMasks);
  }

  @Override
  public void lanesMet(Warp warp, int lanes) {
    masks.met(checked(warp.block()), warp, lanes);
  }

  @Override
  public boolean tolerates(Fault fault) {
    if (fault.kind() == Finding.Kind.TRAP) {
      return false;
    }
    if (fault.kind() != Finding.Kind.OUT_OF_BOUNDS || !reportsOverrun(fault.warp(), fault.lane())) {
      findings.add(fault.kind(), fault.pc(), fault::getMessage);
    }
    return true;
  }

  /** Reports a lane of the current access that has left its variable, and says whether it has. */
  private boolean reportsOverrun(Warp warp, int lane) {
    String what = addresses.overrun(warp, warp.processor().access(), lane);
    if (what != null) {
      findings.add(
          Finding.Kind.OUT_OF_BOUNDS,
          warp.executing(),
          () -> warp.describeThread(lane) + ' ' + what);
    }
    return what != null;
  }

  private CheckedBlock checked(Block block) {
    return Objects.requireNonNull(blocks.get(block));
  }
}
