package org.simt.check;

import java.util.HashMap;
import java.util.Map;
import org.simt.execute.warp.Lanes;
import org.simt.execute.warp.MemoryAccess;
import org.simt.execute.warp.MemoryAccess.Kind;
import org.simt.execute.warp.Scope;
import org.simt.execute.warp.Space;
import org.simt.execute.warp.Warp;

/**
 * Synchronisation through memory. A strong or volatile write leaves at its address what its thread
 * has released or fenced, and a strong or volatile read there picks that up.
 */
final class Flags {
  /** Past this many addresses in one map, the rest share a clock. That can only hide a race. */
  private static final int MAX_FLAGS = 1 << 17;

  private static final long ALL_OTHERS = -1;

  private final Map<Long, Clock> acrossBlocks = new HashMap<>();

  /**
   * An acquire load orders at once. So does any atomic that returns a value: CUDA's own idioms,
   * such as the last block of a reduction, rely on that. Other reads order only after a fence.
   */
  void read(BlockOrder order, Warp warp, MemoryAccess access) {
    if (order.flags().isEmpty() && acrossBlocks.isEmpty()) {
      return;
    }
    boolean acquires = access.acquires || access.kind == Kind.ATOMIC;
    for (int rest = access.lanes; rest != 0; rest &= rest - 1) {
      int lane = Lanes.first(rest);
      int thread = warp.index() * Lanes.COUNT + lane;
      Knowledge known = learn(order.knowledge(thread), order.flags(), access, lane, acquires);
      order.inform(
          thread,
          crossesBlocks(access) ? learn(known, acrossBlocks, access, lane, acquires) : known);
    }
  }

  void write(BlockOrder order, Warp warp, MemoryAccess access) {
    for (int rest = access.lanes; rest != 0; rest &= rest - 1) {
      int lane = Lanes.first(rest);
      int thread = warp.index() * Lanes.COUNT + lane;
      Knowledge known = order.knowledge(thread);
      Clock released = access.releases ? order.history(thread) : Clock.ZERO;
      announce(order.flags(), access, lane, released.join(known.fencedForBlock()));
      if (crossesBlocks(access)) {
        announce(acrossBlocks, access, lane, released.join(known.fencedForGpu()));
      }
    }
  }

  private static Knowledge learn(
      Knowledge known, Map<Long, Clock> flags, MemoryAccess access, int lane, boolean acquires) {
    for (int word = 0; word < access.words(); word++) {
      Clock announced = flags.getOrDefault(keyOf(flags, access, lane, word), Clock.ZERO);
      known = acquires ? known.acquire(announced) : known.glimpse(announced);
    }
    return known;
  }

  private static void announce(Map<Long, Clock> flags, MemoryAccess access, int lane, Clock clock) {
    for (int word = 0; word < access.words() && clock != Clock.ZERO; word++) {
      flags.merge(keyOf(flags, access, lane, word), clock, Clock::join);
    }
  }

  /** The number of a word in the generic address space. */
  private static long keyOf(Map<Long, Clock> flags, MemoryAccess access, int lane, int word) {
    long key = (access.space.windowBase() + access.address(lane)) / Integer.BYTES + word;
    return flags.size() < MAX_FLAGS || flags.containsKey(key) ? key : ALL_OTHERS;
  }

  private static boolean crossesBlocks(MemoryAccess access) {
    return access.space == Space.GLOBAL && access.scope != Scope.BLOCK;
  }
}
