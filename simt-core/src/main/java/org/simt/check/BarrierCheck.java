package org.simt.check;

import org.simt.diagnostic.Finding;
import org.simt.execute.isa.control.BlockBarrier;
import org.simt.execute.program.Program;
import org.simt.execute.warp.Barriers;
import org.simt.execute.warp.Lanes;
import org.simt.execute.warp.Warp;

/**
 * Finds threads that meet at different {@code bar.sync} instructions. A barrier with a thread count
 * is made for that, and so is {@code barrier.sync} without {@code .aligned}.
 */
final class BarrierCheck {
  /** Lanes that came to a barrier. */
  record Arrival(Warp warp, int lane, int pc, boolean ofWholeBlock) {}

  private final Program program;
  private final Findings findings;

  BarrierCheck(Program program, Findings findings) {
    this.program = program;
    this.findings = findings;
  }

  void arrived(
      CheckedBlock block, Warp warp, int pc, int lanes, int barrier, int threads, boolean waits) {
    block.of(warp).progress = 0;
    block.of(warp).lanesThatReadVolatile &= ~lanes;
    boolean ofWholeBlock = threads == Barriers.WHOLE_BLOCK;
    if (!ofWholeBlock) {
      block.order.arrive(barrier, warp.index(), lanes, warp.paths().liveLanes(), waits);
    }
    Arrival first = block.firstArrivals[barrier];
    if (first == null) {
      block.firstArrivals[barrier] = new Arrival(warp, Lanes.first(lanes), pc, ofWholeBlock);
    } else if (first.pc() != pc && first.ofWholeBlock() && ofWholeBlock) {
      diverged(first, new Arrival(warp, Lanes.first(lanes), pc, true));
    }
  }

  void released(CheckedBlock block, int barrier) {
    Arrival first = block.firstArrivals[barrier];
    block.firstArrivals[barrier] = null;
    block.order.release(barrier);
    if (first != null && first.ofWholeBlock()) {
      block.order.syncBlock();
      block.quietReads.clear();
    }
  }

  /** The earlier barrier in the source is the one that some threads have skipped. */
  private void diverged(Arrival one, Arrival other) {
    if (!isAligned(one) && !isAligned(other)) {
      return;
    }
    boolean inOrder = findings.placeOf(one.pc()).compareTo(findings.placeOf(other.pc())) <= 0;
    Arrival earlier = inOrder ? one : other;
    Arrival later = inOrder ? other : one;
    findings.add(
        Finding.Kind.BARRIER_DIVERGENCE,
        earlier.pc(),
        later.pc(),
        () ->
            describe(earlier)
                + ", while "
                + describe(later)
                + "; every thread that has not exited must reach the same one, so move the"
                + " barrier out of the branch or loop that they part in");
  }

  private boolean isAligned(Arrival arrival) {
    return program.instructions().get(arrival.pc()).operation() instanceof BlockBarrier barrier
        && barrier.isAligned();
  }

  private String describe(Arrival arrival) {
    return arrival.warp().describeThread(arrival.lane())
        + " waits at the barrier at "
        + findings.placeOf(arrival.pc());
  }
}
