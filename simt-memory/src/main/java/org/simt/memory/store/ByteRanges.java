package org.simt.memory.store;

import java.util.Map;
import java.util.TreeMap;

/** A set of byte offsets, held as half-open ranges that neither overlap nor touch. */
final class ByteRanges {
  private final TreeMap<Long, Long> endByStart = new TreeMap<>();

  void add(long start, long end) {
    if (start >= end) {
      return;
    }
    for (Map.Entry<Long, Long> other = endByStart.floorEntry(end);
        other != null && other.getValue() >= start;
        other = endByStart.floorEntry(end)) {
      start = Math.min(start, other.getKey());
      end = Math.max(end, other.getValue());
      endByStart.remove(other.getKey());
    }
    endByStart.put(start, end);
  }

  void clear() {
    endByStart.clear();
  }

  boolean overlaps(long start, long end) {
    Map.Entry<Long, Long> range = endByStart.lowerEntry(end);
    return range != null && range.getValue() > start;
  }

  boolean covers(long start, long end) {
    Map.Entry<Long, Long> range = endByStart.floorEntry(start);
    return start >= end || (range != null && range.getValue() >= end);
  }
}
