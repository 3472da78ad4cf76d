package org.simt.bench.jmh;

import java.util.Map;
import org.openjdk.jmh.results.RunResult;
import org.simt.bench.io.text.Json;
import org.simt.bench.io.text.Numbers;
import org.simt.bench.io.text.Table;

/** What a unit test of a Java kernel takes, in a new JVM and in a warm one. */
public record UnitTestSuite(Harness harness) {
  private static final int ITERATION_MILLIS = 500;

  /** Milliseconds a test. */
  public SuiteResult run() {
    harness.progress().advanced(0, 2);
    double cold = millis(harness.cold(UnitTestBenchmark.class, "cold"));
    harness.progress().advanced(1, 2);
    double warm = millis(harness.warm(UnitTestBenchmark.class, "warm", Map.of(), ITERATION_MILLIS));
    Table table =
        new Table("JVM", "ms")
            .row("cold", Numbers.fixed(cold, 1))
            .row("warm", Numbers.fixed(warm, 1));
    return new SuiteResult(
        "unitTestMillis",
        "a unit test: make a GPU, compile a Java kernel, run 1,000 threads\n" + table,
        new Json().put("cold", cold).put("warm", warm));
  }

  private static double millis(RunResult result) {
    return result.getPrimaryResult().getScore();
  }
}
