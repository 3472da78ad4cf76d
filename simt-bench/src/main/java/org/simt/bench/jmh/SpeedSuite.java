package org.simt.bench.jmh;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.simt.bench.io.text.Json;
import org.simt.bench.io.text.Numbers;
import org.simt.bench.io.text.Table;
import org.simt.bench.io.yaml.YamlFields;
import org.simt.bench.io.yaml.YamlReader;
import org.simt.bench.workload.spec.WorkloadSpec;

/** Warp instructions a second on each workload, and the ratio to a baseline simulator. */
public record SpeedSuite(
    Harness harness, List<WorkloadSpec> workloads, int threads, boolean checked) {
  /** Lies beside the workloads' folders, and gives the baseline's seconds on each. */
  private static final String BASELINE_FILE = "baseline.yaml";

  private record Row(LaunchCost cost, double baselineSeconds) {
    double ratio() {
      return baselineSeconds * 1000 / cost.millis();
    }
  }

  /** Measures every workload, timed or functional. */
  public SuiteResult run(boolean functional) {
    String mode = functional ? "functional" : "timed";
    Map<String, String> parameters =
        Map.of(
            "functional", Boolean.toString(functional),
            "checked", Boolean.toString(checked),
            "threads", Integer.toString(threads));
    List<Row> rows = new ArrayList<>();
    for (WorkloadSpec workload : workloads) {
      harness.progress().advanced(rows.size(), workloads.size());
      double baselineSeconds = baselineSeconds(workload, mode);
      rows.add(new Row(LaunchCost.measure(harness, workload, parameters), baselineSeconds));
    }
    String heading =
        mode + (checked ? " and checked" : "") + ", warm, " + Numbers.count(threads, "host thread");
    return new SuiteResult(mode, heading + "\n" + table(rows), json(rows));
  }

  private static Table table(List<Row> rows) {
    Table table =
        new Table(
            "workload",
            "warp instr",
            "ms",
            "+-",
            "thread CPU ms",
            "instr/s",
            "x baseline",
            "bytes/instr");
    for (Row row : rows) {
      LaunchCost cost = row.cost();
      table.row(
          cost.workload(),
          Numbers.brief(cost.warpInstructions()),
          Numbers.fixed(cost.millis(), 1),
          Numbers.fixed(cost.errorMillis(), 1),
          Numbers.fixed(cost.threadCpuMillis(), 1),
          Numbers.metric(cost.instructionsPerSecond()),
          Numbers.fixed(row.ratio(), 0),
          Numbers.fixed(cost.bytesPerInstruction(), 1));
    }
    return table.row(
        "geometric mean",
        "",
        Numbers.fixed(mean(rows, row -> row.cost().millis()), 1),
        "",
        Numbers.fixed(mean(rows, row -> row.cost().threadCpuMillis()), 1),
        Numbers.metric(mean(rows, row -> row.cost().instructionsPerSecond())),
        Numbers.fixed(mean(rows, Row::ratio), 0),
        Numbers.fixed(mean(rows, row -> row.cost().bytesPerInstruction()), 1));
  }

  private Json json(List<Row> rows) {
    return new Json()
        .put("threads", threads)
        .put("checked", checked)
        .put("warpInstructionsPerSecond", mean(rows, row -> row.cost().instructionsPerSecond()))
        .put("timesBaseline", mean(rows, Row::ratio))
        .put(
            "workloads",
            rows.stream().map(row -> row.cost().json().put("timesBaseline", row.ratio())).toList());
  }

  private static double mean(List<Row> rows, ToDoubleFunction<Row> quantity) {
    return Numbers.geometricMean(rows.stream().mapToDouble(quantity));
  }

  /** Not a number for a workload that has no baseline. */
  private static double baselineSeconds(WorkloadSpec workload, String mode) {
    Path file = workload.file().toAbsolutePath().resolveSibling("..").resolve(BASELINE_FILE);
    if (!Files.exists(file)) {
      return Double.NaN;
    }
    YamlFields baseline = YamlReader.read(file).fields("name", "timed", "functional");
    return baseline.entries(mode).stream()
        .filter(entry -> entry.name().equals(workload.name()))
        .mapToDouble(entry -> entry.value().number().doubleValue())
        .findFirst()
        .orElse(Double.NaN);
  }
}
