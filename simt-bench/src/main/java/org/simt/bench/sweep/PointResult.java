package org.simt.bench.sweep;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.simt.bench.io.text.Numbers;
import org.simt.bench.workload.program.Measurement;
import org.simt.profile.Profile;

/**
 * What came of one point.
 *
 * @param error why it failed; empty if it did not
 */
record PointResult(List<Row> launches, String error) {
  static final String CYCLES = "gpc__cycles_elapsed.max";

  /** How many launches the row of a program's kernel adds up. */
  private static final String LAUNCHES = "simt__launches.sum";

  /** A launch's metrics and counters, as the text that the table will hold. */
  record Row(String label, Map<String, String> values) {
    static Row of(Profile profile) {
      Map<String, String> values = new LinkedHashMap<>();
      profile.metrics().forEach((name, value) -> values.put(name, Numbers.exact(value)));
      profile.counters().forEach((name, value) -> values.put(name, value.toString()));
      return new Row(profile.label(), values);
    }
  }

  static PointResult of(Measurement ran) {
    List<Row> rows = ran.profiles().stream().map(Row::of).toList();
    for (int i = 0; i < ran.launches().size(); i++) {
      rows.get(i).values().put(LAUNCHES, ran.launches().get(i).toString());
    }
    return new PointResult(rows, "");
  }

  static PointResult failure(String error) {
    return new PointResult(List.of(), error);
  }

  boolean succeeded() {
    return error.isEmpty();
  }

  /** Of all the launches. */
  double cycles() {
    return launches.stream()
        .mapToDouble(row -> Double.parseDouble(row.values().getOrDefault(CYCLES, "0")))
        .sum();
  }
}
