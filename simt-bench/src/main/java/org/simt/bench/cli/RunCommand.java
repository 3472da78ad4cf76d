package org.simt.bench.cli;

import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.simt.Gpu;
import org.simt.Timeline;
import org.simt.bench.io.WholeFile;
import org.simt.bench.report.trace.Trace;
import org.simt.bench.workload.host.HostProgram;
import org.simt.bench.workload.host.HostProgram.LaunchHook;
import org.simt.bench.workload.host.Outcome;
import org.simt.bench.workload.host.RunSettings;
import org.simt.bench.workload.spec.WorkloadSpec;
import org.simt.config.GpuConfig;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code simt run}. */
@Command(description = "Run a workload, or one kernel of a .ptx or .cu file, and profile it.")
final class RunCommand extends Subcommand {
  @Parameters(
      paramLabel = "WORKLOAD",
      description = "A workload.yaml or its folder; or a .ptx or .cu file.")
  Path path = Path.of("");

  @Mixin GpuOptions gpuOptions = new GpuOptions();
  @Mixin ModeOptions mode = new ModeOptions();
  @Mixin LaunchOptions launchOptions = new LaunchOptions();
  @Mixin ThreadOptions threads = new ThreadOptions();
  @Mixin KernelOptions kernelOptions = new KernelOptions();
  @Mixin ReportOptions reportOptions = new ReportOptions();

  @Option(names = "--detail", description = "Show every launch in full, however many there are.")
  boolean detail;

  @Option(
      names = "--print-program",
      description = "Show what the compiler model made of each kernel.")
  boolean printProgram;

  @Option(
      names = "--save",
      paramLabel = "DIR",
      description = "Write each output buffer as DIR/NAME.npy.")
  @Nullable Path saveFolder;

  @Override
  int run(Console console) {
    GpuConfig config = mode.config(gpuOptions);
    WorkloadSpec workload = kernelOptions.workload(path, config);
    RunSettings settings =
        launchOptions.settings().withFunctional(mode.functional).withChecked(mode.check);
    Optional<RunReport> report = reportOptions.report(workload);
    Optional<Trace> trace = reportOptions.trace(workload, settings);
    LaunchHook followed = console::follow;
    StringBuilder stdout = new StringBuilder();
    Outcome outcome;
    try (Gpu gpu = Gpu.create(config)) {
      gpu.setHostThreads(threads.count());
      gpu.setOutput(json ? stdout::append : console::print);
      HostProgram program = new HostProgram(workload, gpu, settings);
      if (printProgram) {
        printListings(workload, program, console);
      }
      if (saveFolder != null) {
        WholeFile.prepareFolder(saveFolder);
      }
      outcome = program.run(followed.andThen(observers(report, trace)));
      console.close();
      Timeline ran = program.timeline();
      Optional<Timeline> timeline = Optional.of(ran).filter(shown -> workload.hasTimeline());
      if (saveFolder != null && outcome.stopped().isEmpty()) {
        // The report's second run needs the data, which the outputs may replace.
        if (report.isPresent() && !workload.dataFiles().isEmpty()) {
          report.get().record(config, outcome, followed);
          console.close();
        }
        program.save(saveFolder);
      }
      if (json) {
        RunJson result =
            new RunJson(workload, config, settings, gpuOptions, kernelOptions.arguments);
        console.print(result.of(outcome, timeline, stdout.toString()));
      } else {
        console.print(new RunText(workload, config, outcome, timeline).render(detail));
      }
      outcome.problems().forEach(console::noteUnlessShown);
      trace.ifPresent(file -> file.write(config.name(), ran.operations()));
    }
    report.ifPresent(page -> page.write(config, outcome, followed));
    return ExitStatus.of(outcome.problems().isEmpty());
  }

  private static LaunchHook observers(Optional<RunReport> report, Optional<Trace> trace) {
    return report
        .<LaunchHook>map(page -> page::observe)
        .orElse(LaunchHook.NONE)
        .andThen(trace.<LaunchHook>map(file -> file::observe).orElse(LaunchHook.NONE));
  }

  private void printListings(WorkloadSpec workload, HostProgram program, Console console) {
    workload.launches().stream()
        .map(launch -> program.kernel(launch).listing().stripTrailing() + "\n")
        .distinct()
        .forEach(json ? console::note : listing -> console.print(listing + "\n"));
  }
}
