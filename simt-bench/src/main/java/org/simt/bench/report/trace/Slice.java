package org.simt.bench.report.trace;

import java.util.Map;

/**
 * A stretch of time on one track. Its ends are whole nanoseconds, as Perfetto's are: rounded by the
 * reader, slices that touch could overlap, and one of them would be dropped.
 */
record Slice(String category, String name, long startNanos, long endNanos, Map<String, ?> details) {
  static long nanos(double seconds) {
    return Math.round(seconds * 1e9);
  }

  /** This slice without what lies before a time. */
  Slice from(long nanos) {
    return new Slice(category, name, Math.max(startNanos, nanos), endNanos, details);
  }
}
