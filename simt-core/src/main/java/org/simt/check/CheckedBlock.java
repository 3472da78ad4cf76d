package org.simt.check;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.simt.execute.warp.Barriers;
import org.simt.execute.warp.Block;
import org.simt.execute.warp.Warp;

/** What the checks remember about a block while it runs. */
final class CheckedBlock {
  final BlockOrder order;
  final QuietReads quietReads;

  /** One bit a byte. */
  final long[] writtenSharedBytes;

  /** For each barrier, the first arrival of its current phase. */
  final BarrierCheck.@Nullable Arrival[] firstArrivals = new BarrierCheck.Arrival[Barriers.COUNT];

  private final @Nullable ShadowPage[] sharedPages;
  private final List<CheckedWarp> warps = new ArrayList<>();

  CheckedBlock(
      Stamps stamps, Block block, QuietReads.Pool pool, ArrayDeque<EarlyEvents.Event> spareEvents) {
    int sharedBytes = block.grid().sharedBytes();
    order = new BlockOrder(stamps, block);
    quietReads = new QuietReads(pool);
    writtenSharedBytes = new long[sharedBytes / Long.SIZE + 1];
    sharedPages = new ShadowPage[(sharedBytes + ShadowPage.BYTES - 1) / ShadowPage.BYTES];
    for (int i = 0; i < block.warps().length; i++) {
      warps.add(new CheckedWarp(spareEvents));
    }
  }

  CheckedWarp of(Warp warp) {
    return warps.get(warp.index());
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
