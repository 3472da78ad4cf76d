package org.simt.bench.report.watch;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.simt.observe.BlockEvent;
import org.simt.observe.BranchEvent;
import org.simt.observe.IssueEvent;
import org.simt.observe.KernelObserver;
import org.simt.observe.WarpEvent;

/**
 * Records the steps of the warp that splits most, in a launch that cannot be run again. It follows
 * every resident warp. When they hold too many steps, it drops the half that have split least, so
 * it can lose a warp that diverges late.
 */
public final class DivergentSteps implements KernelObserver {
  private static final int MOST_HELD_STEPS = 1 << 18;

  private static final class Candidate {
    @Nullable WarpSteps steps;
    long splits;

    Candidate(WarpSteps steps) {
      this.steps = steps;
    }
  }

  private final int mostSteps;
  private final Map<Long, List<Candidate>> byBlock = new LinkedHashMap<>();
  private @Nullable WarpSteps leader;
  private long mostSplits;
  private int heldSteps;

  /** Each warp keeps at most so many steps. */
  public DivergentSteps(int mostSteps) {
    this.mostSteps = mostSteps;
  }

  @Override
  public void blockStarted(BlockEvent block) {
    if (block.grid() == 0) {
      List<Candidate> warps = new ArrayList<>();
      for (int warp = 0; warp < block.warpsInBlock(); warp++) {
        warps.add(new Candidate(new WarpSteps(new WarpId(block.block(), warp), mostSteps)));
      }
      byBlock.put(block.block(), warps);
    }
  }

  @Override
  public void issued(IssueEvent issue) {
    WarpSteps steps = issue.grid() == 0 ? candidate(issue).steps : null;
    if (steps != null) {
      steps.add(issue);
      if (steps.executed() <= mostSteps && ++heldSteps > MOST_HELD_STEPS) {
        dropHalf();
      }
    }
  }

  @Override
  public void branched(BranchEvent branch) {
    if (branch.diverges() && branch.grid() == 0) {
      Candidate warp = candidate(branch);
      if (++warp.splits > mostSplits && warp.steps != null) {
        mostSplits = warp.splits;
        leader = warp.steps;
      }
    }
  }

  @Override
  public void blockEnded(BlockEvent block) {
    if (block.grid() == 0) {
      requireNonNull(byBlock.remove(block.block())).forEach(this::drop);
    }
  }

  /** The steps, unless no warp that was followed has diverged. */
  public Optional<WarpSteps> leader() {
    return Optional.ofNullable(leader);
  }

  private Candidate candidate(WarpEvent event) {
    return requireNonNull(byBlock.get(event.block())).get(event.warp());
  }

  private void dropHalf() {
    List<Candidate> followed =
        byBlock.values().stream()
            .flatMap(List::stream)
            .filter(warp -> warp.steps != null && !warp.steps.equals(leader))
            .sorted(Comparator.comparingLong(warp -> warp.splits))
            .toList();
    followed.subList(0, followed.size() / 2).forEach(this::drop);
  }

  private void drop(Candidate warp) {
    heldSteps -= warp.steps == null ? 0 : warp.steps.steps().size();
    warp.steps = null;
  }
}
