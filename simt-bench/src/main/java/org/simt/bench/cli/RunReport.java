package org.simt.bench.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import org.simt.Gpu;
import org.simt.Launch;
import org.simt.bench.io.WholeFile;
import org.simt.bench.report.section.ReportPage;
import org.simt.bench.report.section.ShownLaunch;
import org.simt.bench.report.study.LineCounts;
import org.simt.bench.report.study.Study;
import org.simt.bench.report.watch.Budget;
import org.simt.bench.report.watch.MostDivergentWarp;
import org.simt.bench.report.watch.StepRecorder;
import org.simt.bench.report.watch.WarpId;
import org.simt.bench.report.watch.WarpStates;
import org.simt.bench.workload.host.HostProgram;
import org.simt.bench.workload.host.HostProgram.LaunchHook;
import org.simt.bench.workload.host.Outcome;
import org.simt.bench.workload.host.RunSettings;
import org.simt.bench.workload.spec.LaunchSpec;
import org.simt.bench.workload.spec.WorkloadSpec;
import org.simt.config.GpuConfig;
import org.simt.diagnostic.InvalidInputException;

/**
 * The report of a run. Its figures are the run's own. Its stepper needs the code as it is written,
 * so the workload then runs once more, unoptimised and untimed.
 */
final class RunReport {
  private final Path file;
  private final WorkloadSpec workload;
  private final List<WarpId> chosen;
  private final Budget budget;
  private final IdentityHashMap<LaunchSpec, Watch> watches = new IdentityHashMap<>();
  private boolean recorded;

  /** The observers of one launch. */
  private final class Watch {
    final WarpStates states = new WarpStates(budget.spans());
    final MostDivergentWarp divergent = new MostDivergentWarp();
    Optional<StepRecorder> steps = Optional.empty();

    Launch step(Launch launch) {
      List<WarpId> warps = new ArrayList<>(chosen);
      divergent.warp().ifPresent(warps::add);
      StepRecorder recorder = new StepRecorder(warps, budget.stepsOfAWarp());
      steps = Optional.of(recorder);
      return launch.observe(recorder);
    }

    ShownLaunch shown(Study study) {
      return new ShownLaunch(
          study,
          Optional.of(states),
          steps.map(recorder -> new ShownLaunch.Steps(recorder, true, divergent.warp())));
    }
  }

  RunReport(Path file, WorkloadSpec workload, List<WarpId> chosen) {
    this.file = file;
    this.workload = workload;
    this.chosen = chosen;
    List<LaunchSpec> shown = Budget.shown(workload.measuredLaunches(), LaunchSpec::label);
    budget = new Budget(shown.size());
    shown.forEach(launch -> watches.put(launch, new Watch()));
    for (WarpId warp : chosen) {
      if (shown.stream().noneMatch(launch -> has(launch, warp))) {
        throw new InvalidInputException(
            "--warp %s:%s: no launch of %s has that warp; blocks and warps count from 0"
                .formatted(warp.block(), warp.warp(), workload.name()));
      }
    }
  }

  /** Adds the observers of the run itself. */
  Launch observe(LaunchSpec spec, Launch launch) {
    Watch watch = watches.get(spec);
    return watch == null ? launch : launch.observe(watch.states).observe(watch.divergent);
  }

  /** Records the steps, unless that is done, with a hook on each launch of that second run. */
  void record(GpuConfig config, Outcome outcome, LaunchHook hook) {
    List<Outcome.Measured> shown = shown(outcome);
    if (!recorded && !shown.isEmpty()) {
      recordSteps(config, shown.get(shown.size() - 1).spec(), hook.andThen(budgetsOf(outcome)));
    }
    recorded = true;
  }

  /** Records the steps and writes the page. */
  void write(GpuConfig config, Outcome outcome, LaunchHook hook) {
    record(config, outcome, hook);
    List<Outcome.Measured> shown = shown(outcome);
    List<ShownLaunch> launches = new ArrayList<>();
    for (Outcome.Measured ran : shown) {
      launches.add(watch(ran.spec()).orElseThrow().shown(new Study(ran.profile())));
    }
    ReportPage page =
        new ReportPage(
            workload.name(),
            workload.description(),
            launches,
            outcome.launches().size() - shown.size(),
            outcome.findings(),
            List.of(workload.file().resolveSibling("")));
    WholeFile.write(file, page.render());
  }

  private List<Outcome.Measured> shown(Outcome outcome) {
    return outcome.launches().stream().filter(ran -> watches.containsKey(ran.spec())).toList();
  }

  private void recordSteps(GpuConfig config, LaunchSpec last, LaunchHook hook) {
    List<LaunchSpec> all = workload.launches();
    List<LaunchSpec> needed = all.subList(0, all.lastIndexOf(last) + 1);
    try (Gpu gpu = Gpu.create(config)) {
      gpu.setOutput(printedAgain -> {});
      HostProgram program =
          new HostProgram(workload, gpu, RunSettings.DEFAULT.withFunctional(true));
      program.unoptimize();
      program.run(needed, hook.andThen(this::step));
    }
  }

  /** A launch that ran out of its budget may never end, so it stops as early again. */
  private static LaunchHook budgetsOf(Outcome outcome) {
    return (spec, launch) ->
        outcome.launches().stream()
            .filter(ran -> ran.spec().equals(spec) && ran.profile().isPartial())
            .filter(ran -> ran.profile().findings().isEmpty())
            .map(ran -> launch.instructionBudget(Math.max(1, ran.profile().warpInstructions())))
            .findFirst()
            .orElse(launch);
  }

  private Launch step(LaunchSpec spec, Launch launch) {
    // Unoptimised code may need more registers than its block can have, and here they cost nothing.
    Launch fitting = launch.registers(1);
    return watch(spec).map(watch -> watch.step(fitting)).orElse(fitting);
  }

  private Optional<Watch> watch(LaunchSpec spec) {
    return Optional.ofNullable(watches.get(spec));
  }

  private static boolean has(LaunchSpec launch, WarpId warp) {
    return warp.block() < launch.grid().count()
        && (long) warp.warp() * LineCounts.LANES < launch.block().count();
  }
}
