package org.simt.bench.workload.capture;

import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.simt.runtime.Region;

/**
 * The allocations that a launch can reach: those that its parameters and its module's variables
 * point into, and so on. Any word that looks like a pointer counts as one. That is harmless, since
 * a capture keeps every address and changes no word.
 */
final class ReachableMemory {
  /** A pointer may be a little outside its array, as one that is indexed from 1 is. */
  private static final long SLACK_BYTES = 1 << 16;

  private final NavigableMap<Long, Region> live = new TreeMap<>();
  private final NavigableMap<Long, Region> reached = new TreeMap<>();
  private final ArrayDeque<Region> unread = new ArrayDeque<>();
  private long lowest = Long.MAX_VALUE;
  private long highest;

  ReachableMemory(List<Region> allocations) {
    for (Region region : allocations) {
      live.put(region.address(), region);
      lowest = Math.min(lowest, region.address() - SLACK_BYTES);
      highest = Math.max(highest, region.address() + region.sizeBytes() + SLACK_BYTES);
    }
  }

  /** Some bytes of an allocation. */
  Region at(long address, long bytes) {
    Region whole = requireNonNull(live.floorEntry(address)).getValue();
    return whole.part(address - whole.address(), bytes);
  }

  /** Follows the pointers among a launch's parameters, at any offset. */
  void follow(ByteBuffer parameters) {
    for (int at = 0; at + Long.BYTES <= parameters.limit(); at++) {
      follow(parameters.getLong(at));
    }
  }

  /** Follows the pointers in memory, which a packed struct may align to only four bytes. */
  void follow(Region region) {
    long[] latest = {0};
    region.read(
        (offset, piece) -> {
          while (piece.remaining() >= Integer.BYTES) {
            latest[0] = (latest[0] >>> Integer.SIZE) | ((long) piece.getInt() << Integer.SIZE);
            follow(latest[0]);
          }
        });
  }

  /** All that has been reached, in order of address. */
  Collection<Region> all() {
    while (!unread.isEmpty()) {
      follow(unread.remove());
    }
    return reached.values();
  }

  void follow(long pointer) {
    Map.Entry<Long, Region> below =
        pointer < lowest || pointer > highest ? null : live.floorEntry(pointer + SLACK_BYTES);
    if (below != null) {
      Region region = below.getValue();
      if (pointer <= region.address() + region.sizeBytes() + SLACK_BYTES
          && reached.putIfAbsent(region.address(), region) == null) {
        unread.add(region);
      }
    }
  }
}
