package org.simt.bench.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.simt.Launch;
import org.simt.bench.io.WholeFile;
import org.simt.bench.report.section.ReportPage;
import org.simt.bench.report.section.ShownLaunch;
import org.simt.bench.report.study.Study;
import org.simt.bench.report.watch.Budget;
import org.simt.bench.report.watch.DivergentSteps;
import org.simt.bench.report.watch.MostDivergentWarp;
import org.simt.bench.report.watch.ShownLaunches;
import org.simt.bench.report.watch.StepRecorder;
import org.simt.bench.report.watch.WarpId;
import org.simt.bench.report.watch.WarpStates;
import org.simt.bench.report.watch.WarpSteps;
import org.simt.bench.workload.spec.WorkloadFile;
import org.simt.diagnostic.Finding;
import org.simt.profile.Profile;

/** The report of a run, whose launches are recorded as they come. */
final class RunReport {
  private final Path file;
  private final List<WarpId> chosen;
  private final ShownLaunches<Watch> watches = new ShownLaunches<>();

  /** The observers of one launch. */
  final class Watch {
    private final Budget budget;
    private final WarpStates states;
    private final MostDivergentWarp divergent = new MostDivergentWarp();
    private Optional<DivergentSteps> divergentSteps = Optional.empty();
    private Optional<StepRecorder> steps = Optional.empty();
    private Optional<Profile> profile = Optional.empty();

    private Watch(Budget budget) {
      this.budget = budget;
      states = new WarpStates(budget.spans());
    }

    /** Adds the observers of the run itself. */
    Launch observe(Launch launch) {
      return launch.observe(states).observe(divergent);
    }

    /** Records the steps in the run itself, since there will be no other. */
    Launch stepNow(Launch launch) {
      divergentSteps = Optional.of(new DivergentSteps(budget.stepsOfAWarp()));
      return step(launch, chosen, budget).observe(divergentSteps.get());
    }

    /** Records the steps in a second run. */
    Launch stepAgain(Launch launch) {
      List<WarpId> warps = new ArrayList<>(chosen);
      divergent.warp().ifPresent(warps::add);
      return step(launch, warps, new Budget(ended().size()));
    }

    void end(Profile ran) {
      profile = Optional.of(ran);
      divergentSteps
          .flatMap(DivergentSteps::leader)
          .ifPresent(warp -> steps.orElseThrow().add(warp));
    }

    private Launch step(Launch launch, List<WarpId> warps, Budget share) {
      steps = Optional.of(new StepRecorder(warps, share.stepsOfAWarp()));
      return launch.observe(steps.get());
    }

    private ShownLaunch shown() {
      boolean asWritten = divergentSteps.isEmpty();
      return new ShownLaunch(
          new Study(profile.orElseThrow()),
          Optional.of(states),
          steps.map(recorder -> new ShownLaunch.Steps(recorder, asWritten, divergent.warp())));
    }
  }

  RunReport(Path file, List<WarpId> chosen) {
    this.file = file;
    this.chosen = chosen;
  }

  /** What records the next launch, unless the page has no room for it. */
  Optional<Watch> next(String label) {
    return watches.offer(label, Watch::new);
  }

  /** The launches that the page will show. */
  List<Watch> ended() {
    return watches.list().stream().filter(watch -> watch.profile.isPresent()).toList();
  }

  /** A message for each chosen warp that was in no launch of the page. */
  List<String> missedWarps(WorkloadFile workload) {
    List<WarpId> recorded =
        ended().stream()
            .flatMap(watch -> watch.steps.stream())
            .flatMap(recorder -> recorder.warps().stream())
            .map(WarpSteps::warp)
            .toList();
    return chosen.stream()
        .filter(warp -> !recorded.contains(warp))
        .map(warp -> ReportOptions.noSuchWarp(warp, workload))
        .toList();
  }

  void write(WorkloadFile workload, List<Finding> findings) {
    List<ShownLaunch> launches = ended().stream().map(Watch::shown).toList();
    ReportPage page =
        new ReportPage(
            workload.name(),
            workload.description(),
            launches,
            watches.offered() - launches.size(),
            findings,
            List.of(workload.file().resolveSibling("")));
    WholeFile.write(file, page.render());
  }
}
