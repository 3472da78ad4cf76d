package org.simt.bench.exec.cuda;

import java.util.BitSet;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What a program has said of the pages of one managed allocation. It is only told back: advice
 * moves no page, and changes no time.
 */
public final class Advice {
  /** Each page has any number of places that access it, and at most one of each other topic. */
  public enum Topic {
    READ_MOSTLY,
    PREFERRED,
    ACCESSED_BY,
    LAST_PREFETCHED
  }

  private static final int PAGE_BYTES = 4096;

  private final Map<Topic, Map<Location, BitSet>> pages = new EnumMap<>(Topic.class);

  /** Says something of all the pages that some bytes touch, or takes it back. */
  public void set(Topic topic, Location place, long offset, long bytes, boolean holds) {
    Map<Location, BitSet> places = pages.computeIfAbsent(topic, key -> new LinkedHashMap<>());
    if (topic != Topic.ACCESSED_BY) {
      places.values().forEach(each -> each.clear(page(offset), end(offset, bytes)));
    }
    places.computeIfAbsent(place, key -> new BitSet()).set(page(offset), end(offset, bytes), holds);
  }

  /** Returns the places of which it has been said for every one of those pages, the host last. */
  public List<Location> get(Topic topic, long offset, long bytes) {
    return pages.getOrDefault(topic, Map.of()).entrySet().stream()
        .filter(each -> each.getValue().nextClearBit(page(offset)) >= end(offset, bytes))
        .map(Map.Entry::getKey)
        .sorted((a, b) -> Integer.compareUnsigned(a.ordinal(), b.ordinal()))
        .toList();
  }

  private static int page(long offset) {
    return (int) (offset / PAGE_BYTES);
  }

  private static int end(long offset, long bytes) {
    return page(offset + bytes - 1) + 1;
  }
}
