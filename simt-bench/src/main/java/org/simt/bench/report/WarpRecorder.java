package org.simt.bench.report;

import java.util.List;
import java.util.Optional;
import java.util.function.ObjLongConsumer;
import org.simt.bench.report.section.ShownLaunch;
import org.simt.bench.report.study.Study;
import org.simt.bench.report.watch.Budget;
import org.simt.bench.report.watch.StepRecorder;
import org.simt.bench.report.watch.WarpId;
import org.simt.bench.report.watch.WarpStates;
import org.simt.diagnostic.InvalidInputException;
import org.simt.observe.BlockEvent;
import org.simt.observe.IssueEvent;
import org.simt.observe.KernelObserver;
import org.simt.observe.StallEvent;

/**
 * Records what a {@link Report}'s warp viewer shows: the steps of the grid's first warps and its
 * last, and the states of one SM's warps. It holds the latest launch that it observed, in a few
 * megabytes however long that ran.
 *
 * <p>The compiler model turns a short branch into guarded instructions. To see every branch split
 * its warp, launch the kernel {@linkplain org.simt.Kernel#unoptimized as written}.
 */
public final class WarpRecorder implements KernelObserver {
  private static final Budget BUDGET = new Budget(1);

  private final List<WarpId> chosen;
  private StepRecorder steps = new StepRecorder(List.of(), 0);
  private WarpStates states = new WarpStates(0);
  private String kernel = "";
  private boolean running;

  /** Creates a recorder. */
  public WarpRecorder() {
    chosen = List.of();
  }

  /**
   * Creates a recorder that also follows one warp, if the grid has it.
   *
   * @param block the block's number in the grid, with x running fastest
   * @param warp the warp's number in the block
   */
  public WarpRecorder(long block, int warp) {
    chosen = List.of(new WarpId(block, warp));
  }

  @Override
  public void blockStarted(BlockEvent block) {
    if (!running) {
      running = true;
      kernel = block.kernel();
      steps = new StepRecorder(chosen, BUDGET.stepsOfAWarp());
      states = new WarpStates(BUDGET.spans());
    }
    steps.blockStarted(block);
    states.blockStarted(block);
  }

  @Override
  public void blockEnded(BlockEvent block) {
    states.blockEnded(block);
  }

  @Override
  public void issued(IssueEvent issue) {
    steps.issued(issue);
  }

  @Override
  public void stalled(StallEvent stall) {
    states.stalled(stall);
  }

  @Override
  public void publish(ObjLongConsumer<String> counters) {
    running = false;
  }

  ShownLaunch shown(Study study) {
    if (!kernel.equals(study.context().kernel())) {
      throw new InvalidInputException(
          "%s: the recorder %s; pass it to observe() of this launch"
              .formatted(
                  study.profile().label(),
                  kernel.isEmpty() ? "has seen no launch" : "last saw a launch of " + kernel));
    }
    return new ShownLaunch(
        study,
        Optional.of(states),
        Optional.of(new ShownLaunch.Steps(steps, !study.context().optimized(), Optional.empty())));
  }
}
