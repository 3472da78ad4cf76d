package org.simt.timing.chip;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.simt.execute.grid.LaunchRequest;
import org.simt.execute.grid.RunningGrid;
import org.simt.execute.warp.Extent;
import org.simt.scheduler.block.BlockListener;
import org.simt.scheduler.block.BlockPlacement;
import org.simt.scheduler.block.EndedBlock;
import org.simt.scheduler.block.GridView;
import org.simt.scheduler.block.SmActivity;
import org.simt.scheduler.dispatch.GridFacts;
import org.simt.timing.sm.ActivityMeter;
import org.simt.timing.sm.BlockEvents;

/** What the chip tells its block placement: of grids, of what SMs do, and of blocks that end. */
final class PlacementPort {
  private record Ended(
      GridView grid,
      long index,
      int sm,
      long startCycle,
      long endCycle,
      long issuedInstructions,
      SmActivity smActivity)
      implements EndedBlock {}

  private static final Comparator<Ended> IN_ORDER =
      Comparator.comparingLong(Ended::endCycle).thenComparingInt(Ended::sm);

  private final @Nullable BlockListener listener;
  private final boolean needsActivity;

  /** One for each SM, or none if the placement has no use for them. */
  private final ActivityMeter[] meters;

  private final List<Ended> ended = new ArrayList<>();

  PlacementPort(BlockPlacement placement, int smCount, long startCycle) {
    listener = placement instanceof BlockListener listening ? listening : null;
    needsActivity = placement.needsActivity();
    meters = new ActivityMeter[needsActivity || listener != null ? smCount : 0];
    Arrays.setAll(meters, sm -> new ActivityMeter(startCycle));
  }

  static GridFacts factsOf(TimedLaunch launch) {
    RunningGrid grid = launch.running();
    LaunchRequest request = grid.request();
    return new GridFacts(
        grid.grid().id(),
        launch.tag(),
        request.kernelName(),
        request.label(),
        request.stream(),
        sizesOf(request.size()),
        sizesOf(request.blockSize()),
        sizesOf(request.clusters().cluster()),
        request.clusters()::blockAfter,
        request.occupancy());
  }

  private static List<Integer> sizesOf(Extent extent) {
    return List.of(extent.x(), extent.y(), extent.z());
  }

  @Nullable ActivityMeter meterOf(int sm) {
    return meters.length == 0 ? null : meters[sm];
  }

  SmActivity activity(int sm, long boundary) {
    if (!needsActivity) {
      throw new IllegalStateException(
          "the SMs do not count their activity; override needsActivity() to return true");
    }
    return meters[sm].at(boundary);
  }

  /** Notes the first of an SM's ended blocks. */
  void noteEnd(GridView grid, int sm, BlockEvents blocks, long boundary) {
    if (listener != null) {
      ActivityMeter meter = meters[sm];
      ended.add(
          new Ended(
              grid,
              blocks.firstBlock(),
              sm,
              meter.blockStartCycle(blocks.firstSlot()),
              blocks.firstCycle(),
              meter.blockInstructions(blocks.firstSlot()),
              meter.at(boundary)));
    }
  }

  /** Tells the placement of a window's ends, once those of all SMs have been noted. */
  void tellEnds() {
    if (listener != null) {
      ended.sort(IN_ORDER);
      ended.forEach(listener::ended);
      ended.clear();
    }
  }
}
