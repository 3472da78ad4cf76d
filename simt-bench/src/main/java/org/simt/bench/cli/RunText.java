package org.simt.bench.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.simt.Timeline;
import org.simt.bench.io.text.Names;
import org.simt.bench.io.text.Numbers;
import org.simt.bench.io.text.Table;
import org.simt.bench.workload.host.Outcome;
import org.simt.bench.workload.spec.WorkloadSpec;
import org.simt.config.GpuConfig;
import org.simt.profile.Profile;

/** A run's result for a person: each launch in full while they fit a screen, else a line each. */
record RunText(
    WorkloadSpec workload, GpuConfig config, Outcome outcome, Optional<Timeline> timeline) {
  private static final int MOST_IN_FULL = 3;

  String render(boolean detailed) {
    List<Profile> profiles = outcome.profiles();
    StringBuilder text = new StringBuilder(workload.name() + " on " + config.name());
    text.append(workload.description().isEmpty() ? "" : ": " + workload.description()).append('\n');
    if (detailed || profiles.size() <= MOST_IN_FULL) {
      profiles.forEach(profile -> text.append('\n').append(profile).append('\n'));
    } else {
      text.append('\n').append(table(profiles)).append("--detail shows each launch in full.\n");
    }
    if (profiles.size() > 1 && isTimed()) {
      Profile all = Profile.sum(profiles);
      text.append("\nin all: " + Numbers.count(profiles.size(), "launch"))
          .append(", " + Numbers.count(all.cycles(), "cycle"))
          .append(", " + Numbers.duration(all.seconds() * 1e9) + "\n");
    }
    timeline.ifPresent(
        all -> text.append("\ntimeline: " + Numbers.duration(all.seconds() * 1e9) + "\n" + all));
    if (profiles.stream().anyMatch(Profile::isChecked) && outcome.problems().isEmpty()) {
      text.append("\nThe checker found nothing.\n");
    }
    return text.toString();
  }

  private boolean isTimed() {
    return outcome.profiles().stream().allMatch(Profile::isTimed);
  }

  private Table table(List<Profile> profiles) {
    List<String> headings = new ArrayList<>(List.of("launch", "instr", "branch", "lanes"));
    if (isTimed()) {
      headings.addAll(List.of("coalesced", "conflicts"));
      headings.addAll(List.of("cycles", "IPC", "occupancy", "L1 hit", "L2 hit", "main stall"));
    }
    Table table =
        new Table().row(headings).left(headings.contains("main stall") ? headings.size() - 1 : 0);
    profiles.forEach(profile -> table.row(row(profile)));
    return table;
  }

  private List<String> row(Profile profile) {
    List<String> row = new ArrayList<>();
    row.add(Names.shortened(profile.label()) + (profile.isPartial() ? " (PARTIAL)" : ""));
    row.add(Numbers.count(profile.warpInstructions()));
    row.add(Numbers.percent(profile.branchEfficiency()));
    row.add(Numbers.percent(profile.warpExecutionEfficiency()));
    if (isTimed()) {
      row.add(
          profile.globalRequests() == 0 ? "-" : Numbers.percent(profile.coalescingEfficiency()));
      row.add(Numbers.count(profile.bankConflicts()));
      row.add(Numbers.count(profile.cycles()));
      row.add(Numbers.fixed(profile.ipc(), 2));
      row.add(Numbers.percent(profile.achievedOccupancy()));
      row.add(profile.l1Sectors() == 0 ? "-" : Numbers.percent(profile.l1HitRate()));
      row.add(profile.l2Sectors() == 0 ? "-" : Numbers.percent(profile.l2HitRate()));
      row.add(mainStall(profile));
    }
    return row;
  }

  private static String mainStall(Profile profile) {
    return profile.stallCycles().entrySet().stream()
        .max(Map.Entry.comparingByValue())
        .map(stall -> stall.getKey().name().toLowerCase(Locale.ROOT))
        .orElse("");
  }
}
