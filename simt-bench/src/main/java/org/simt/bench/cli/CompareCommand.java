package org.simt.bench.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.simt.bench.io.Snapshot;
import org.simt.bench.io.text.Json;
import org.simt.bench.io.text.Numbers;
import org.simt.bench.io.text.Table;
import org.simt.bench.workload.host.Provenance;
import org.simt.bench.workload.program.Measurement;
import org.simt.bench.workload.spec.WorkloadFile;
import org.simt.bench.workload.spec.WorkloadSearch;
import org.simt.config.GpuConfig;
import org.simt.profile.Profile;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code simt compare}. */
@Command(
    description =
        "Run workloads under several warp schedulers, and print speed-ups over the first.")
final class CompareCommand extends Subcommand {
  /** A workload's cycles under each scheduler. */
  private record Row(String workload, List<Long> cycles) {
    double speedUp(int scheduler) {
      return (double) cycles.get(0) / (double) cycles.get(scheduler);
    }
  }

  @Parameters(
      paramLabel = "WORKLOAD",
      arity = "1..*",
      description = "A workload or a program, or a folder with them anywhere under it.")
  List<Path> paths = new ArrayList<>();

  @Option(
      names = "--scheduler",
      paramLabel = "NAME,...",
      description = "The schedulers, as lrr,gto,swl:warps=4. Default: all.")
  List<String> schedulerOptions = new ArrayList<>();

  @Mixin GpuOptions gpuOptions = new GpuOptions();
  @Mixin LaunchOptions launchOptions = new LaunchOptions();
  @Mixin ThreadOptions threads = new ThreadOptions();

  @Override
  int run(Console console) {
    GpuConfig config = gpuOptions.config();
    List<String> schedulers = SchedulerList.of(schedulerOptions, config);
    List<WorkloadFile> workloads =
        paths.stream()
            .flatMap(path -> WorkloadSearch.readAll(path, new Snapshot()).stream())
            .toList();
    List<Row> rows = new ArrayList<>();
    List<String> problems = new ArrayList<>();
    console.begin("runs");
    for (int done = 0; done < workloads.size(); done++) {
      WorkloadFile workload = workloads.get(done);
      List<Long> cycles = new ArrayList<>();
      for (String scheduler : schedulers) {
        console.advance(
            (long) done * schedulers.size() + cycles.size(),
            (long) workloads.size() * schedulers.size());
        Measurement ran =
            Measurement.of(
                workload,
                config.withWarpScheduler(scheduler),
                launchOptions.settings(workload),
                threads.count());
        if (ran.failure().isPresent()) {
          problems.add(workload.name() + " under " + scheduler + ": " + ran.failure().get());
          break;
        }
        cycles.add(ran.profiles().stream().mapToLong(Profile::cycles).sum());
      }
      if (cycles.size() == schedulers.size()) {
        rows.add(new Row(workload.name(), cycles));
      }
    }
    console.close();
    console.print(
        json ? json(config, schedulers, rows).put("problems", problems) : table(schedulers, rows));
    problems.forEach(console::note);
    return ExitStatus.of(problems.isEmpty());
  }

  private static String table(List<String> schedulers, List<Row> rows) {
    List<String> headings = new ArrayList<>(List.of("workload", schedulers.get(0) + " cycles"));
    headings.addAll(schedulers);
    Table table = new Table().row(headings);
    List<String> means = new ArrayList<>(List.of("geometric mean", ""));
    for (Row row : rows) {
      List<String> cells =
          new ArrayList<>(List.of(row.workload(), Numbers.count(row.cycles().get(0))));
      IntStream.range(0, schedulers.size())
          .forEach(i -> cells.add(Numbers.fixed(row.speedUp(i), 3)));
      table.row(cells);
    }
    IntStream.range(0, schedulers.size()).forEach(i -> means.add(Numbers.fixed(mean(rows, i), 3)));
    return "speed-up over " + schedulers.get(0) + "\n" + table.row(means);
  }

  private static Json json(GpuConfig config, List<String> schedulers, List<Row> rows) {
    List<Json> workloads = new ArrayList<>();
    for (Row row : rows) {
      Json cycles = new Json();
      Json speedUps = new Json();
      for (int i = 0; i < schedulers.size(); i++) {
        cycles.put(schedulers.get(i), row.cycles().get(i));
        speedUps.put(schedulers.get(i), row.speedUp(i));
      }
      workloads.add(
          new Json().put("name", row.workload()).put("cycles", cycles).put("speedUp", speedUps));
    }
    Json means = new Json();
    IntStream.range(0, schedulers.size()).forEach(i -> means.put(schedulers.get(i), mean(rows, i)));
    return Json.result()
        .put("simtVersion", Provenance.version())
        .put("gpu", config.name())
        .put("baseline", schedulers.get(0))
        .put("workloads", workloads)
        .put("geometricMean", means);
  }

  private static double mean(List<Row> rows, int scheduler) {
    return Numbers.geometricMean(rows.stream().mapToDouble(row -> row.speedUp(scheduler)));
  }
}
