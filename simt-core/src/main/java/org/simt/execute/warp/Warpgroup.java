package org.simt.execute.warp;

/**
 * Four consecutive warps of a block, the first with a number that is a multiple of four. They
 * multiply together, so a group of products finishes only when all four have issued it. That is why
 * one thread may free a tile for all of them once its own wait is over.
 */
public final class Warpgroup {
  public static final int WARPS = 4;

  /** What a path that waits for the other warps has in place of a barrier's number. */
  public static final int WAIT = RegisterPool.WAIT + 1;

  private final Block block;
  private final int first;
  private final long[] issued = new long[WARPS];
  private final long[] committed = new long[WARPS];

  /** For each warp, how many groups had to be finished at its last wait. */
  private final long[] awaited = new long[WARPS];

  private final Continuation endOfWait = (warp, registers, lanes) -> endWait(warp);

  Warpgroup(Block block, int first) {
    this.block = block;
    this.first = first;
  }

  /** A warp's place in its warpgroup. */
  public static int rank(Warp warp) {
    return warp.index() % WARPS;
  }

  /** The warp of a rank. */
  public Warp warp(int rank) {
    return block.warps()[first + rank];
  }

  /** A warp issues its share of the next product. */
  public void issue(Warp warp, AsyncProduct product) {
    boolean last = ++issued[rank(warp)] == least(issued);
    block.processor().timing().issueProduct(product, last ? this : null);
  }

  /** A warp makes a group of its products that are in none. */
  public void commit(Warp warp) {
    ExecutionListener listener = block.processor().listener();
    if (listener != null) {
      listener.productsCommitted(warp);
    }
    long groups = ++committed[rank(warp)];
    if (groups == least(committed)) {
      block.processor().timing().commitProducts(this);
      for (int rank = 0; rank < WARPS; rank++) {
        if (awaited[rank] == groups) {
          warp(rank).release(WAIT);
        }
      }
    }
  }

  /** Lanes wait until at most so many of their warp's newest groups are unfinished. */
  public void await(Warp warp, int lanes, int unfinished) {
    awaited[rank(warp)] = committed[rank(warp)] - unfinished;
    if (awaited[rank(warp)] > least(committed)) {
      warp.paths().block(lanes, WAIT, 0, endOfWait);
    } else {
      endWait(warp);
    }
  }

  private void endWait(Warp warp) {
    long finished = Math.max(awaited[rank(warp)], 0);
    block.processor().timing().awaitProducts(warp, (int) (least(committed) - finished));
    ExecutionListener listener = block.processor().listener();
    if (listener != null) {
      listener.productsAwaited(warp, (int) (committed[rank(warp)] - finished));
    }
  }

  private static long least(long[] counts) {
    return Math.min(Math.min(counts[0], counts[1]), Math.min(counts[2], counts[3]));
  }
}
