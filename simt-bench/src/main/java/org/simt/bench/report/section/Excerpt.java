package org.simt.bench.report.section;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.IntPredicate;

/**
 * The lines of a file that a page shows.
 *
 * @param leftOut how many lines ran and are not among them
 */
record Excerpt(NavigableSet<Integer> lines, int leftOut) {
  private static final int CONTEXT_LINES = 12;

  /**
   * At most so many lines: those that ran, the heaviest first, and then their neighbours.
   *
   * @param worthShowing whether a line that did not run is worth its place
   */
  static Excerpt of(Map<Integer, Long> weights, IntPredicate worthShowing, int most) {
    List<Integer> ran =
        weights.entrySet().stream()
            .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
            .map(Map.Entry::getKey)
            .limit(most)
            .toList();
    NavigableSet<Integer> lines = new TreeSet<>(ran);
    for (int distance = 1; distance <= CONTEXT_LINES; distance++) {
      for (int line : ran) {
        for (int neighbour : new int[] {line - distance, line + distance}) {
          if (lines.size() < most && worthShowing.test(neighbour)) {
            lines.add(neighbour);
          }
        }
      }
    }
    return new Excerpt(lines, weights.size() - ran.size());
  }
}
