package org.simt.bench.jmh;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.simt.bench.io.text.Json;
import org.simt.bench.io.text.Numbers;
import org.simt.bench.io.text.Table;
import org.simt.diagnostic.InvalidInputException;
import org.simt.diagnostic.SimtException;

/** What {@code simt exec} costs a program. Each figure comes from new processes, on all cores. */
public record ExecSuite(Harness harness) {
  private static final int SAMPLES = 3;
  private static final int CALLS = 50_000;
  private static final int LAUNCHES = 8;
  private static final int BLOCKS = 4096;
  private static final int ROUNDS = 16;
  private static final long ALLOCATION_BYTES = 100_000_000;

  private interface Sample {
    double take(Probe probe) throws IOException;
  }

  private record Figure(String key, String label, String unit, Sample sample) {}

  /** The median of each figure. */
  public SuiteResult run() {
    String launcher = System.getProperty("simt.launcher");
    if (launcher == null) {
      throw new InvalidInputException("the suite exec times ./simt; start it with that script");
    }
    Table table = new Table("what", "figure", "unit").left(2);
    Json json = new Json();
    List<Figure> figures = figures();
    try (Probe probe = new Probe(Path.of(launcher), harness.gpu())) {
      probe.build();
      // The first run may have to compile the stand-in libraries.
      probe.exec("calls", 1);
      for (int i = 0; i < figures.size(); i++) {
        harness.progress().advanced(i, figures.size());
        Figure figure = figures.get(i);
        double value = median(figure.sample, probe);
        table.row(figure.label, Numbers.fixed(value, 2), figure.unit);
        json.put(figure.key, value);
      }
    } catch (IOException e) {
      throw new SimtException("the benchmark failed: " + e.getMessage(), e);
    }
    return new SuiteResult("exec", "a small program under simt exec\n" + table, json);
  }

  private double median(Sample sample, Probe probe) throws IOException {
    double[] values = new double[harness.quick() ? 1 : SAMPLES];
    for (int i = 0; i < values.length; i++) {
      values[i] = sample.take(probe);
    }
    Arrays.sort(values);
    return values[values.length / 2];
  }

  private static List<Figure> figures() {
    List<Figure> all = new ArrayList<>();
    all.add(
        new Figure(
            "trivialSeconds",
            "a trivial program",
            "s",
            probe -> probe.exec("stir", "device", 1, 1, 1).seconds()));
    all.add(
        new Figure(
            "callMicros", "a call", "us", probe -> 1e6 * probe.exec("calls", CALLS).figure()));
    all.add(
        new Figure(
            "firstCopyGbps",
            "a first copy to new memory",
            "GB/s",
            probe -> 1e-9 * probe.exec("first", "pageable").figure()));
    for (String kind : List.of("pageable", "pinned")) {
      all.add(copy(kind + "UpGbps", "up", kind));
      all.add(copy(kind + "DownGbps", "down", kind));
    }
    all.add(
        new Figure(
            "runSeconds",
            "timed launches under simt run",
            "s",
            probe -> probe.run(LAUNCHES, BLOCKS, ROUNDS).seconds()));
    for (String kind : List.of("device", "pinned", "managed")) {
      Sample seconds = probe -> probe.exec("stir", kind, LAUNCHES, BLOCKS, ROUNDS).seconds();
      all.add(new Figure(kind + "Seconds", "the same on " + kind + " memory", "s", seconds));
    }
    all.add(peak("fewLaunches", "10,000 launches", "stir", "device", 10_000, 1, 1));
    all.add(peak("manyLaunches", "100,000 launches", "stir", "device", 100_000, 1, 1));
    all.add(peak("fewAllocations", "100 GB of allocations", "allocate", 1000, ALLOCATION_BYTES));
    all.add(peak("manyAllocations", "1 TB of allocations", "allocate", 10_000, ALLOCATION_BYTES));
    return all;
  }

  private static Figure copy(String key, String way, String kind) {
    return new Figure(
        key, "a " + kind + " copy " + way, "GB/s", probe -> 1e-9 * probe.exec(way, kind).figure());
  }

  private static Figure peak(String key, String work, Object... mode) {
    return new Figure(
        key + "PeakMb", "peak memory of " + work, "MB", probe -> 1e-6 * probe.exec(mode).figure());
  }
}
