package org.simt.bench.exec.cuda;

import java.util.HashSet;
import java.util.Set;

/** Counts the memory that graphs have taken on one GPU, which they keep until it is trimmed. */
public final class GraphPool {
  private final Set<GraphMemory> taken = new HashSet<>();
  private final Gauge used = new Gauge();
  private final Gauge reserved = new Gauge();
  private long takenBytes;

  public Gauge used() {
    return used;
  }

  public Gauge reserved() {
    return reserved;
  }

  /** Gives up all that is not allocated now. */
  public void trim() {
    taken.stream().filter(each -> !each.isLive()).toList().forEach(this::remove);
    reserved.set(used.bytes());
  }

  void add(GraphMemory memory) {
    count(taken.add(memory) ? memory.sizeBytes() : 0);
  }

  void remove(GraphMemory memory) {
    count(taken.remove(memory) ? -memory.sizeBytes() : 0);
  }

  private void count(long moreBytes) {
    takenBytes += moreBytes;
    used.set(CudaPool.inChunks(takenBytes));
    reserved.set(Math.max(reserved.bytes(), used.bytes()));
  }
}
