package org.simt.bench.report.watch;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.simt.diagnostic.SourceLocation;
import org.simt.observe.BlockEvent;
import org.simt.observe.IssueEvent;
import org.simt.observe.KernelObserver;

/** Records the steps of a launch's own grid: of chosen warps, its first warps, and its last. */
public final class StepRecorder implements KernelObserver {
  private static final int FIRST_WARPS = 8;

  /** Where an instruction comes from. */
  public record Place(SourceLocation ptx, SourceLocation source) {}

  private final int mostSteps;
  private final List<WarpSteps> chosen = new ArrayList<>();
  private final List<WarpSteps> first = new ArrayList<>();
  private @Nullable WarpSteps last;
  private @Nullable Place[] places = new Place[0];

  /** Also follows these warps, if the grid has them. Each warp keeps at most so many steps. */
  public StepRecorder(Collection<WarpId> warps, int mostSteps) {
    this.mostSteps = mostSteps;
    warps.stream().distinct().forEach(warp -> chosen.add(new WarpSteps(warp, mostSteps)));
  }

  @Override
  public void blockStarted(BlockEvent block) {
    if (block.grid() != 0) {
      return;
    }
    if (block.block() == 0 && first.isEmpty()) {
      for (int warp = 0; warp < Math.min(FIRST_WARPS, block.warpsInBlock()); warp++) {
        first.add(new WarpSteps(new WarpId(0, warp), mostSteps));
      }
    }
    if (last == null || block.block() > last.warp().block()) {
      last = new WarpSteps(new WarpId(block.block(), block.warpsInBlock() - 1), mostSteps);
    }
  }

  @Override
  public void issued(IssueEvent issue) {
    if (issue.grid() != 0) {
      return;
    }
    int pc = issue.pc();
    if (pc >= places.length) {
      places = Arrays.copyOf(places, 2 * pc + 1);
    }
    if (places[pc] == null) {
      places[pc] = new Place(issue.ptxLine(), issue.sourceLine());
    }
    offer(chosen, issue);
    if (issue.block() == 0) {
      offer(first, issue);
    }
    if (last != null && last.warp().is(issue)) {
      last.add(issue);
    }
  }

  /** Adds a warp of the same launch, which another observer has recorded, to the chosen ones. */
  public void add(WarpSteps warp) {
    chosen.add(warp);
  }

  /** The warps that ran, each once: the chosen ones first. */
  public List<WarpSteps> warps() {
    List<WarpSteps> all = new ArrayList<>(chosen);
    all.addAll(first);
    if (last != null) {
      all.add(last);
    }
    List<WarpSteps> distinct = new ArrayList<>();
    for (WarpSteps steps : all) {
      if (steps.executed() > 0
          && distinct.stream().noneMatch(other -> other.warp().equals(steps.warp()))) {
        distinct.add(steps);
      }
    }
    return distinct;
  }

  /** The places of the instructions that any warp executed. */
  public List<Place> places() {
    return Arrays.stream(places).filter(Objects::nonNull).toList();
  }

  /** The PTX line of an instruction, or null if no warp executed it. */
  public @Nullable SourceLocation ptxLine(int pc) {
    Place place = pc >= 0 && pc < places.length ? places[pc] : null;
    return place == null ? null : place.ptx();
  }

  private static void offer(List<WarpSteps> warps, IssueEvent issue) {
    for (int i = 0; i < warps.size(); i++) {
      if (warps.get(i).warp().is(issue)) {
        warps.get(i).add(issue);
      }
    }
  }
}
