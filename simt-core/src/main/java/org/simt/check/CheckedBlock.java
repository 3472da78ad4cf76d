package org.simt.check;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.simt.execute.warp.Barriers;
import org.simt.execute.warp.Grid;
import org.simt.execute.warp.MemoryAccess;
import org.simt.execute.warp.Warp;
import org.simt.execute.warp.Warpgroup;

/** What the checks remember about a block and its shared memory, while its cluster runs. */
final class CheckedBlock {
  /** The products of a warpgroup. */
  static final class Products {
    final Channel channel;

    /** All that preceded their start, in any of its warps. */
    Clock started = Clock.ZERO;

    private Products(Channel channel) {
      this.channel = channel;
    }
  }

  final CheckedCluster cluster;
  final BlockOrder order;
  final QuietReads quietReads;

  /** One bit a byte. */
  final long[] writtenSharedBytes;

  /** For each barrier, the first arrival of its current phase. */
  final BarrierCheck.@Nullable Arrival[] firstArrivals = new BarrierCheck.Arrival[Barriers.COUNT];

  /** The latest stamps of other blocks' accesses to its shared memory, by instruction and warp. */
  final Map<Long, long[]> visits = new LinkedHashMap<>();

  /** What its threads had fenced for each other when they made relaxed arrivals. */
  Clock fencedAtClusterBarrier = Clock.ZERO;

  boolean ended;

  private final Map<Integer, Phases> mbarriers = new HashMap<>();
  private final Map<Integer, Products> products = new HashMap<>();
  private final List<Channel> channels = new ArrayList<>(0);
  private final @Nullable ShadowPage[] sharedPages;
  private final List<CheckedWarp> warps = new ArrayList<>();

  CheckedBlock(
      Stamps stamps,
      CheckedCluster cluster,
      Grid grid,
      long index,
      QuietReads.Pool pool,
      ArrayDeque<EarlyEvents.Event> spareEvents) {
    this.cluster = cluster;
    int sharedBytes = grid.sharedBytes();
    order = new BlockOrder(stamps, grid, index);
    quietReads = new QuietReads(pool);
    writtenSharedBytes = new long[sharedBytes / Long.SIZE + 1];
    sharedPages = new ShadowPage[(sharedBytes + ShadowPage.BYTES - 1) / ShadowPage.BYTES];
    for (int i = 0; i < grid.warpsPerBlock(); i++) {
      warps.add(new CheckedWarp(spareEvents));
    }
  }

  CheckedWarp of(Warp warp) {
    return warps.get(warp.index());
  }

  /** The block whose shared memory an access of this one is to. */
  CheckedBlock ownerOf(MemoryAccess access) {
    return cluster.block(access.rank);
  }

  /** The mbarrier at an offset of its shared memory. */
  Phases mbarrier(int offset) {
    return mbarriers.computeIfAbsent(offset, key -> new Phases());
  }

  Products productsOf(Warp warp) {
    return products.computeIfAbsent(
        warp.index() / Warpgroup.WARPS, key -> new Products(newChannel()));
  }

  Channel newChannel() {
    if (channels.size() == Channel.UNNAMED) {
      return new Channel(order.name(), Channel.UNNAMED);
    }
    Channel channel = new Channel(order.name(), channels.size());
    channels.add(channel);
    return channel;
  }

  Channel channel(int number) {
    return channels.get(number);
  }

  /** The page of a shared address, ready for an access of this size. */
  ShadowPage sharedPage(long address, int bytes) {
    int number = (int) address / ShadowPage.BYTES;
    ShadowPage page = sharedPages[number];
    if (page == null) {
      page = new ShadowPage();
      sharedPages[number] = page;
    }
    page.fit(bytes);
    return page;
  }
}
