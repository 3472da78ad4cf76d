package org.simt.bench.report.watch;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.simt.observe.BlockEvent;
import org.simt.observe.KernelObserver;

/** Records where and when the first blocks of a launch ran. */
public final class BlockStays implements KernelObserver {
  /**
   * A block's time on its SM, in cycles.
   *
   * @param cluster -1 without clusters
   * @param end -1 if the launch was stopped first
   */
  public record Stay(
      String kernel, long grid, long block, long cluster, int sm, long start, long end) {}

  private final int mostBlocks;
  private final List<Stay> stays = new ArrayList<>();
  private final Map<BlockId, Integer> resident = new HashMap<>();
  private long leftOut;

  /** Keeps at most so many blocks. */
  public BlockStays(int mostBlocks) {
    this.mostBlocks = mostBlocks;
  }

  @Override
  public void blockStarted(BlockEvent block) {
    if (stays.size() < mostBlocks) {
      resident.put(BlockId.of(block), stays.size());
      stays.add(stay(block, block.cycle(), -1));
    } else {
      leftOut++;
    }
  }

  @Override
  public void blockEnded(BlockEvent block) {
    Integer index = resident.remove(BlockId.of(block));
    if (index != null) {
      stays.set(index, stay(block, stays.get(index).start(), block.cycle()));
    }
  }

  /** The blocks that were kept. */
  public List<Stay> stays() {
    return stays;
  }

  /** How many more there were. */
  public long leftOut() {
    return leftOut;
  }

  private static Stay stay(BlockEvent block, long start, long end) {
    return new Stay(
        block.kernel(), block.grid(), block.block(), block.cluster(), block.sm(), start, end);
  }
}
