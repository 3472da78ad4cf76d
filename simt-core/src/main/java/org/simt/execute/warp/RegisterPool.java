package org.simt.execute.warp;

import java.util.Arrays;

/**
 * The registers that a block's warps have given up with {@code setmaxnreg}, for others to take. A
 * warp's registers lie in its own sub-core, so it trades only with warps of its rank.
 */
public final class RegisterPool {
  /** What a path that waits for registers has in place of a barrier's number. */
  public static final int WAIT = 2 * Barriers.COUNT;

  private final Block block;

  /** Registers a thread: what each warp has, what it has asked for, and what each rank has free. */
  private final int[] held;

  private final int[] wanted;
  private final int[] free = new int[Warpgroup.WARPS];

  RegisterPool(Block block, int atEntry) {
    this.block = block;
    held = new int[block.warps().length];
    Arrays.fill(held, atEntry);
    wanted = held.clone();
  }

  /** The registers that each of a warp's threads has. */
  public int heldBy(Warp warp) {
    return held[warp.index()];
  }

  /** Gives a warp so many registers a thread. If too few are free, these lanes wait for them. */
  public void resize(Warp warp, int lanes, int registers) {
    wanted[warp.index()] = registers;
    if (!grant(warp.index())) {
      warp.paths().block(lanes, WAIT, 0, null);
      return;
    }
    for (int index = Warpgroup.rank(warp); index < held.length; index += Warpgroup.WARPS) {
      if (wanted[index] != held[index] && grant(index)) {
        block.warps()[index].release(WAIT);
      }
    }
  }

  private boolean grant(int index) {
    int left = free[index % Warpgroup.WARPS] + held[index] - wanted[index];
    if (left >= 0) {
      free[index % Warpgroup.WARPS] = left;
      held[index] = wanted[index];
    }
    return left >= 0;
  }
}
