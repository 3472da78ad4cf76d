package org.simt.bench.report.watch;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.simt.observe.BlockEvent;
import org.simt.observe.BranchEvent;
import org.simt.observe.KernelObserver;

/** Finds the warp that split most often, so that a later run can follow it. */
public final class MostDivergentWarp implements KernelObserver {
  private final Map<Long, long[]> splitsByBlock = new HashMap<>();
  private @Nullable WarpId leader;
  private long mostSplits;

  @Override
  public void branched(BranchEvent branch) {
    if (branch.diverges() && branch.grid() == 0) {
      long[] splits =
          splitsByBlock.computeIfAbsent(branch.block(), block -> new long[branch.warpsInBlock()]);
      if (++splits[branch.warp()] > mostSplits) {
        mostSplits = splits[branch.warp()];
        leader = WarpId.of(branch);
      }
    }
  }

  @Override
  public void blockEnded(BlockEvent block) {
    if (block.grid() == 0) {
      splitsByBlock.remove(block.block());
    }
  }

  /** The warp, unless none diverged. */
  public Optional<WarpId> warp() {
    return Optional.ofNullable(leader);
  }
}
