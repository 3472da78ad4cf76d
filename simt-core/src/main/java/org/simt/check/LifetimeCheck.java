package org.simt.check;

import org.simt.diagnostic.Finding;
import org.simt.execute.warp.Lanes;
import org.simt.execute.warp.MemoryAccess;
import org.simt.execute.warp.Warp;

/**
 * Finds accesses to the shared memory of a block that is not certain to be there. It has started if
 * the thread has heard from it. It is still alive if one of its threads learns of the access before
 * it exits.
 */
final class LifetimeCheck {
  private final Stamps stamps;
  private final Findings findings;
  private final Actors actors;

  LifetimeCheck(Stamps stamps, Findings findings, Actors actors) {
    this.stamps = stamps;
    this.findings = findings;
    this.actors = actors;
  }

  /** Lanes access another block's shared memory. */
  void accessed(CheckedBlock block, Warp warp, int pc, MemoryAccess access) {
    Manner manner = access.kind == MemoryAccess.Kind.LOAD ? Manner.READ : Manner.WRITE;
    long warpStamp = block.order.stamp(warp.index(), pc, manner);
    CheckedBlock owner = block.ownerOf(access);
    long[] latest = latestVisits(owner, warpStamp, Lanes.COUNT);
    for (int rest = access.lanes; rest != 0; rest &= rest - 1) {
      int lane = Lanes.first(rest);
      latest[lane] = stamps.inLane(warpStamp, lane);
      visit(block, warp, lane, owner, latest[lane]);
    }
  }

  /** A lane starts an asynchronous write to another block's shared memory. */
  void sent(CheckedBlock block, Warp warp, int lane, CheckedBlock owner, long stamp) {
    latestVisits(owner, stamp, 1)[0] = stamp;
    visit(block, warp, lane, owner, stamp);
  }

  /** A copy starts to read the block's own shared memory, which must outlive that too. */
  void copiedFrom(CheckedBlock block, long stamp) {
    latestVisits(block, stamp, 1)[0] = stamp;
  }

  void ended(CheckedBlock block) {
    block.ended = true;
    if (block.visits.isEmpty()) {
      return;
    }
    Clock known = block.order.knownToAny();
    for (long[] latest : block.visits.values()) {
      for (long stamp : latest) {
        if (stamp != Stamps.NONE && !block.order.includes(known, stamp)) {
          reportLate(block, stamp);
        }
      }
    }
  }

  private long[] latestVisits(CheckedBlock owner, long stamp, int lanes) {
    return owner.visits.computeIfAbsent(stamps.withoutTime(stamp), key -> new long[lanes]);
  }

  private void visit(CheckedBlock block, Warp warp, int lane, CheckedBlock owner, long stamp) {
    if (!Lanes.contains(block.of(warp).lanesPastClusterBarrier, lane)
        && !block.order.hasHeardFrom(owner.order.name(), warp.index() * Lanes.COUNT + lane)) {
      report(
          owner,
          stamp,
          1,
          "may not have started; put a cluster barrier, such as cluster.sync(), before it");
    } else if (owner.ended) {
      reportLate(owner, stamp);
    }
  }

  private void reportLate(CheckedBlock owner, long stamp) {
    report(owner, stamp, 0, "may have exited; keep that block alive with " + waitFor(stamp));
  }

  private String waitFor(long stamp) {
    if (!stamps.isAsynchronous(stamp)) {
      return "a cluster barrier, such as cluster.sync(), after the access";
    } else if (actors.kindOf(stamp) == Channel.Kind.BULK_GROUPS) {
      return "cp.async.bulk.commit_group and cp.async.bulk.wait_group.read in the copy's thread";
    }
    return stamps.manner(stamp).writes()
        ? "a wait on the copy's mbarrier"
        : "a cluster barrier, at which the receiver arrives after its wait on the copy's mbarrier";
  }

  private void report(CheckedBlock owner, long stamp, int gravity, String what) {
    int pc = stamps.pc(stamp);
    findings.add(
        Finding.Kind.OUT_OF_BOUNDS,
        pc,
        pc,
        gravity,
        () ->
            actors.describe(stamp)
                + " the shared memory of "
                + actors.block(owner.order.name())
                + ", which "
                + what);
  }
}
