package org.simt.timing.sm;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.simt.execute.warp.Cluster;

/** A queue of blocks, each with the cycle at which it starts or ended. */
public final class BlockEvents {
  private @Nullable TimedGrid[] grids = new TimedGrid[4];
  private @Nullable Cluster[] clusters = new Cluster[4];
  private long[] blocks = new long[4];
  private long[] cycles = new long[4];
  private int[] slots = new int[4];
  private int first;
  private int end;

  void add(TimedGrid grid, long block, @Nullable Cluster cluster, int slot, long cycle) {
    if (end == cycles.length) {
      int capacity = 2 * (end - first) + 4;
      grids = Arrays.copyOfRange(grids, first, first + capacity);
      clusters = Arrays.copyOfRange(clusters, first, first + capacity);
      blocks = Arrays.copyOfRange(blocks, first, first + capacity);
      cycles = Arrays.copyOfRange(cycles, first, first + capacity);
      slots = Arrays.copyOfRange(slots, first, first + capacity);
      end -= first;
      first = 0;
    }
    grids[end] = grid;
    clusters[end] = cluster;
    blocks[end] = block;
    slots[end] = slot;
    cycles[end++] = cycle;
  }

  public boolean isEmpty() {
    return first == end;
  }

  public TimedGrid firstGrid() {
    return Objects.requireNonNull(grids[first]);
  }

  public long firstBlock() {
    return blocks[first];
  }

  @Nullable Cluster firstCluster() {
    return clusters[first];
  }

  /** The block scheduler's name for the first block's place in its SM. */
  public int firstSlot() {
    return slots[first];
  }

  /** The first event's cycle, or {@link Long#MAX_VALUE} if there is none. */
  public long firstCycle() {
    return isEmpty() ? WakeWheel.NEVER : cycles[first];
  }

  public void removeFirst() {
    clusters[first] = null;
    grids[first++] = null;
    if (isEmpty()) {
      first = 0;
      end = 0;
    }
  }
}
