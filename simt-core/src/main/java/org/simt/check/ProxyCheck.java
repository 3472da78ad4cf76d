package org.simt.check;

import org.simt.diagnostic.Finding;
import org.simt.execute.program.Program;
import org.simt.execute.warp.Warp;

/**
 * Finds a {@code wgmma} or a bulk copy that reads what a thread has stored to shared memory, with
 * no {@code fence.proxy.async} after the store. A barrier alone does not show a store to them. What
 * {@code cp.async} brings needs no fence, which Triton and CUTLASS rely on.
 */
final class ProxyCheck {
  private final Program program;
  private final Stamps stamps;
  private final Findings findings;
  private final Actors actors;

  ProxyCheck(Program program, Stamps stamps, Findings findings, Actors actors) {
    this.program = program;
    this.stamps = stamps;
    this.findings = findings;
    this.actors = actors;
  }

  static void fenced(CheckedBlock block, Warp warp, int lanes) {
    Knowledge known = block.order.contribution(warp.index(), lanes, warp.paths().liveLanes());
    block.cluster.fencedForProxy = block.cluster.fencedForProxy.join(known.ordered());
  }

  /** A thread starts a read of some bytes, whose last write is given. If they race, that is all. */
  void reads(CheckedBlock block, int thread, long read, long write) {
    if (write == Stamps.NONE
        || stamps.isAsynchronous(write)
        || program.instructions().get(stamps.pc(write)).operation().isAsynchronous()
        || block.order.includes(block.cluster.fencedForProxy, write)
        || !block.order.precedes(write, thread)) {
      return;
    }
    findings.add(
        Finding.Kind.RACE,
        stamps.pc(read),
        stamps.pc(write),
        -1,
        () ->
            "%s shared memory that %s at %s, with no proxy fence between them; put fence.proxy.async after the write, in front of the barrier"
                .formatted(
                    actors.describe(read),
                    actors.describe(write),
                    findings.placeOf(stamps.pc(write))));
  }
}
