package org.simt.bench.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.simt.bench.io.WholeFile;
import org.simt.bench.report.trace.Trace;
import org.simt.bench.report.watch.WarpId;
import org.simt.bench.workload.host.RunSettings;
import org.simt.bench.workload.spec.WorkloadSpec;
import org.simt.diagnostic.InvalidInputException;
import picocli.CommandLine.Option;

/** The options with which {@code run} writes a report and a trace. */
final class ReportOptions {
  private static final Pattern WARP = Pattern.compile("(\\d{1,18}):(\\d{1,9})");
  private static final int MOST_WARPS = 4;

  @Option(
      names = "--report",
      paramLabel = "FILE.html",
      description = "Write a page on what limits each kernel, with its code and a warp viewer.")
  @Nullable Path report;

  @Option(
      names = "--warp",
      paramLabel = "BLOCK:WARP",
      description = "Add this warp to those that the report steps through.")
  List<String> warps = new ArrayList<>();

  @Option(
      names = "--trace",
      paramLabel = "FILE.json",
      description = "Write streams, blocks and warp states for ui.perfetto.dev.")
  @Nullable Path trace;

  /** Checks the options ahead of the run, and returns what records and writes the trace. */
  Optional<Trace> trace(WorkloadSpec workload, RunSettings settings) {
    if (trace == null) {
      return Optional.empty();
    }
    if (settings.functional()) {
      throw new InvalidInputException("--trace shows time, which a --functional run does not have");
    }
    if (report != null && isSame(trace, report)) {
      throw new InvalidInputException(trace + ": is named by both --report and --trace");
    }
    prepare(trace, workload);
    return Optional.of(new Trace(trace, workload));
  }

  /** Checks the options ahead of the run, and returns what records and writes the report. */
  Optional<RunReport> report(WorkloadSpec workload) {
    if (report == null) {
      if (!warps.isEmpty()) {
        throw new InvalidInputException("--warp chooses a warp for the report; add --report");
      }
      return Optional.empty();
    }
    if (warps.size() > MOST_WARPS) {
      throw new InvalidInputException("--warp can be given at most " + MOST_WARPS + " times");
    }
    List<WarpId> chosen = warps.stream().map(ReportOptions::warp).toList();
    RunReport run = new RunReport(report, workload, chosen);
    prepare(report, workload);
    return Optional.of(run);
  }

  /** Refuses a path that cannot be written, or whose writing would destroy an input. */
  private static void prepare(Path output, WorkloadSpec workload) {
    if (workload.inputFiles().stream().anyMatch(input -> isSame(input, output))) {
      throw new InvalidInputException(output + ": is an input of the run; name another file");
    }
    WholeFile.prepare(output);
  }

  private static boolean isSame(Path one, Path other) {
    return one.toAbsolutePath().normalize().equals(other.toAbsolutePath().normalize());
  }

  private static WarpId warp(String text) {
    Matcher numbers = WARP.matcher(text);
    if (!numbers.matches()) {
      throw new InvalidInputException(
          "--warp " + text + ": give a block's number and a warp's, both from 0, as in 12:3");
    }
    return new WarpId(Long.parseLong(numbers.group(1)), Integer.parseInt(numbers.group(2)));
  }
}
