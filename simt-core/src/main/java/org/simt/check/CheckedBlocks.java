package org.simt.check;

import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.simt.execute.warp.Block;
import org.simt.execute.warp.Cluster;
import org.simt.execute.warp.ClusterLayout;
import org.simt.execute.warp.Warp;

/** What the checks remember about each block that is running, and about its cluster. */
final class CheckedBlocks {
  private final Stamps stamps;
  private final QuietReads.Pool pool = new QuietReads.Pool();
  private final ArrayDeque<EarlyEvents.Event> spareEvents = new ArrayDeque<>();
  private final Map<Block, CheckedBlock> blocks = new LinkedHashMap<>();
  private final Map<Cluster, CheckedCluster> clusters = new HashMap<>();
  private @Nullable Block lastBlock;
  private @Nullable CheckedBlock lastChecked;

  CheckedBlocks(Stamps stamps) {
    this.stamps = stamps;
  }

  void start(Block block) {
    CheckedCluster cluster = clusters.computeIfAbsent(block.cluster(), key -> newCluster(block));
    blocks.put(block, cluster.block(block.rank()));
    lastBlock = null;
  }

  void end(Block block) {
    CheckedBlock checked = of(block);
    checked.quietReads.clear();
    blocks.remove(block);
    if (checked.cluster.blockEnded()) {
      clusters.remove(block.cluster());
    }
  }

  CheckedBlock of(Block block) {
    if (block != lastBlock) {
      lastBlock = block;
      lastChecked = blocks.get(block);
    }
    return Objects.requireNonNull(lastChecked);
  }

  CheckedBlock of(Warp warp) {
    return of(warp.block());
  }

  CheckedCluster of(Cluster cluster) {
    return Objects.requireNonNull(clusters.get(cluster));
  }

  /** Those that have not ended. */
  Map<Block, CheckedBlock> running() {
    return blocks;
  }

  private CheckedCluster newCluster(Block first) {
    ClusterLayout layout = first.grid().clusters();
    long number = layout.clusterOf(first.index());
    CheckedCluster cluster = new CheckedCluster();
    for (int rank = 0; rank < layout.size(); rank++) {
      cluster.add(
          new CheckedBlock(
              stamps, cluster, first.grid(), layout.blockOf(number, rank), pool, spareEvents));
    }
    return cluster;
  }
}
