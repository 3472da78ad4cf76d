package org.simt.bench.report.watch;

import java.util.ArrayList;
import java.util.List;
import org.simt.observe.IssueEvent;
import org.simt.observe.WarpPath;

/** The first instructions that one warp executed, each with the warp's reconvergence stack. */
public final class WarpSteps {
  /**
   * One instruction.
   *
   * @param enabledLanes the running lanes whose guard was true
   * @param paths the running path first; its own pc may be that of an earlier step
   */
  public record Step(int pc, int enabledLanes, List<WarpPath> paths) {}

  private final WarpId warp;
  private final int mostSteps;
  private final List<Step> steps = new ArrayList<>();
  private List<WarpPath> paths = List.of();
  private int nextPc = -1;
  private int lanes;
  private long executed;

  WarpSteps(WarpId warp, int mostSteps) {
    this.warp = warp;
    this.mostSteps = mostSteps;
  }

  void add(IssueEvent issue) {
    if (executed++ >= mostSteps) {
      return;
    }
    // The other paths stand still while one runs straight on.
    if (issue.pc() != nextPc || issue.activeLanes() != lanes) {
      paths = issue.paths();
      lanes = issue.activeLanes();
    }
    nextPc = issue.pc() + 1;
    steps.add(new Step(issue.pc(), issue.enabledLanes(), paths));
  }

  /** Which warp it is. */
  public WarpId warp() {
    return warp;
  }

  /** The steps that were kept. */
  public List<Step> steps() {
    return steps;
  }

  /** How many instructions the warp executed in all. */
  public long executed() {
    return executed;
  }
}
