package org.simt.check;

import java.util.Locale;
import java.util.function.IntConsumer;
import org.simt.diagnostic.Finding;
import org.simt.execute.program.Program;
import org.simt.execute.warp.Lanes;
import org.simt.execute.warp.PathState;
import org.simt.execute.warp.Paths;
import org.simt.execute.warp.Warp;

/**
 * Holds warp collectives to PTX's rule: a lane's member mask names the lane itself, and every lane
 * that it names either exits or calls the same kind of collective with the same mask. A lane that
 * goes round the call, and works on from where the two would have met, is not excused by its exit.
 */
final class MaskCheck {
  /** The collectives that a warp's lanes are in. */
  static final class Calls {
    private final int[] masks = new int[Lanes.COUNT];
    private final int[] pcs = new int[Lanes.COUNT];
    private int lanes;

    /** Lanes that went round a waiting call and then made an access, and the first one's pc. */
    private int passers;

    private int passersPc;
  }

  private final Program program;
  private final StepMap steps;
  private final Findings findings;

  MaskCheck(Program program, StepMap steps, Findings findings) {
    this.steps = steps;
    this.program = program;
    this.findings = findings;
  }

  void called(Calls calls, Warp warp, int pc, int lanes, int[] masks) {
    calls.lanes |= lanes;
    for (int rest = lanes; rest != 0; rest &= rest - 1) {
      int lane = Lanes.first(rest);
      calls.masks[lane] = masks[lane];
      calls.pcs[lane] = pc;
      if (!Lanes.contains(masks[lane], lane)) {
        findings.add(
            Finding.Kind.WARP_SYNC_MASK,
            pc,
            () ->
                describe(calls, warp, lane)
                    + ", which omits its own lane, "
                    + lane
                    + "; name every lane that makes the call");
      }
    }
  }

  void accessed(Calls calls, Warp warp, int pc, int lanes) {
    if (calls.lanes == 0 || (lanes & ~calls.passers) == 0) {
      return;
    }
    for (PathState path : warp.paths().snapshot()) {
      if (path.activity() == PathState.Activity.AT_COLLECTIVE
          && path.depth() == warp.paths().depth()
          && path.joinPc() != Paths.NO_JOIN
          && steps.writtenPcFrom(path.joinPc()) <= pc) {
        calls.passersPc = calls.passers == 0 ? pc : calls.passersPc;
        calls.passers |= lanes & path.waitsFor();
      }
    }
  }

  /** Lanes that are complete at once may be several groups, as when a warp is cut into tiles. */
  void met(Calls calls, Warp warp, int lanes, IntConsumer groups) {
    for (int rest = lanes; rest != 0; ) {
      int leader = Lanes.first(rest);
      int group = lanes;
      if (Lanes.contains(calls.lanes, leader)) {
        group &= calls.masks[leader] | (1 << leader);
        compareWithLeader(calls, warp, leader, group & calls.lanes);
        reportPassers(calls, warp, leader, calls.masks[leader] & calls.passers & ~lanes);
      }
      groups.accept(group);
      rest &= ~group;
    }
    calls.lanes &= ~lanes;
    calls.passers &= calls.lanes == 0 ? 0 : ~lanes;
  }

  /** After a deadlock: blames each collective that waits for lanes which went to a barrier. */
  void stuck(Calls calls, Warp warp) {
    for (PathState path : warp.paths().snapshot()) {
      if (path.activity() != PathState.Activity.AT_BARRIER) {
        continue;
      }
      int barrier = steps.writtenPcFrom(path.pc() - 1);
      for (int rest = calls.lanes; rest != 0; rest &= rest - 1) {
        int lane = Lanes.first(rest);
        if ((calls.masks[lane] & path.lanes()) != 0) {
          findings.add(
              Finding.Kind.WARP_SYNC_MASK,
              calls.pcs[lane],
              barrier,
              () ->
                  describe(calls, warp, lane)
                      + ", but "
                      + Lanes.describe(calls.masks[lane] & path.lanes(), "wait")
                      + " at the barrier at "
                      + findings.placeOf(barrier)
                      + "; name only the lanes that make the call");
        }
      }
    }
  }

  private void reportPassers(Calls calls, Warp warp, int leader, int passers) {
    if (passers != 0) {
      findings.add(
          Finding.Kind.WARP_SYNC_MASK,
          calls.pcs[leader],
          calls.passersPc,
          () ->
              describe(calls, warp, leader)
                  + ", but "
                  + Lanes.describe(passers, "skip")
                  + " it on the way to "
                  + findings.placeOf(calls.passersPc)
                  + "; name only the lanes that make the call");
    }
  }

  private void compareWithLeader(Calls calls, Warp warp, int leader, int group) {
    if (!Lanes.contains(calls.masks[leader], leader)) {
      return;
    }
    int live = warp.paths().liveLanes();
    for (int rest = group; rest != 0; rest &= rest - 1) {
      int lane = Lanes.first(rest);
      boolean sameMask = ((calls.masks[lane] ^ calls.masks[leader]) & live) == 0;
      if (!sameMask || !isSameKind(calls.pcs[lane], calls.pcs[leader])) {
        // The lanes that skipped a collective are the ones that have got further.
        int behind = calls.pcs[leader] <= calls.pcs[lane] ? leader : lane;
        int ahead = behind == leader ? lane : leader;
        findings.add(
            Finding.Kind.WARP_SYNC_MASK,
            calls.pcs[behind],
            calls.pcs[ahead],
            () ->
                describe(calls, warp, behind)
                    + ", and meets "
                    + describe(calls, warp, ahead).replaceFirst(" calls", ", which calls")
                    + "; all the lanes of a mask must call the same collective with that mask");
      }
    }
  }

  private boolean isSameKind(int pc, int otherPc) {
    return pc == otherPc
        || program.instructions().get(pc).operation().getClass()
            == program.instructions().get(otherPc).operation().getClass();
  }

  private String describe(Calls calls, Warp warp, int lane) {
    return String.format(
        Locale.ROOT,
        "%s calls the warp collective at %s with mask 0x%08x",
        warp.describeThread(lane),
        findings.placeOf(calls.pcs[lane]),
        calls.masks[lane]);
  }
}
