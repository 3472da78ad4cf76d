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
  private static final int RANK_SHIFT = 24;

  private final Map<Long, Clock> acrossGpu = new HashMap<>();

  /**
   * An acquire load orders at once. So does any atomic that returns a value: CUDA's own idioms,
   * such as the last block of a reduction, rely on that. Other reads order only after a fence.
   */
  void read(CheckedBlock block, Warp warp, MemoryAccess access) {
    BlockOrder order = block.order;
    if (order.flags().isEmpty() && block.cluster.flags.isEmpty() && acrossGpu.isEmpty()) {
      return;
    }
    boolean acquires = access.acquires || access.kind == Kind.ATOMIC;
    for (int rest = access.lanes; rest != 0; rest &= rest - 1) {
      int lane = Lanes.first(rest);
      int thread = warp.index() * Lanes.COUNT + lane;
      Knowledge known = learn(order.knowledge(thread), order.flags(), access, lane, acquires);
      if (reachesCluster(block, access)) {
        known = learn(known, block.cluster.flags, access, lane, acquires);
      }
      order.inform(
          thread, reachesGpu(access) ? learn(known, acrossGpu, access, lane, acquires) : known);
    }
  }

  void write(CheckedBlock block, Warp warp, MemoryAccess access) {
    BlockOrder order = block.order;
    for (int rest = access.lanes; rest != 0; rest &= rest - 1) {
      int lane = Lanes.first(rest);
      int thread = warp.index() * Lanes.COUNT + lane;
      Knowledge known = order.knowledge(thread);
      Clock released = access.releases ? order.history(thread) : Clock.ZERO;
      announce(order.flags(), access, lane, released.join(known.fencedForBlock()));
      if (reachesCluster(block, access)) {
        announce(block.cluster.flags, access, lane, released.join(known.fencedForCluster()));
      }
      if (reachesGpu(access)) {
        announce(acrossGpu, access, lane, released.join(known.fencedForGpu()));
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

  /** The number of a word in the generic address space, with each rank's shared memory apart. */
  private static long keyOf(Map<Long, Clock> flags, MemoryAccess access, int lane, int word) {
    long owner = access.space == Space.SHARED ? (long) access.rank << RANK_SHIFT : 0;
    long key = (access.space.windowBase() + owner + access.address(lane)) / Integer.BYTES + word;
    return flags.size() < MAX_FLAGS || flags.containsKey(key) ? key : ALL_OTHERS;
  }

  private static boolean reachesCluster(CheckedBlock block, MemoryAccess access) {
    return block.cluster.size() > 1 && access.scope != Scope.BLOCK;
  }

  private static boolean reachesGpu(MemoryAccess access) {
    return access.space == Space.GLOBAL
        && access.scope != Scope.BLOCK
        && access.scope != Scope.CLUSTER;
  }
}
