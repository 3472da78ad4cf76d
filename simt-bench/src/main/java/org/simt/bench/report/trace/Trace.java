package org.simt.bench.report.trace;

import static org.simt.bench.io.text.Numbers.count;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.simt.Launch;
import org.simt.Operation;
import org.simt.bench.io.WholeFile;
import org.simt.bench.report.watch.Budget;
import org.simt.bench.workload.host.Provenance;
import org.simt.bench.workload.spec.LaunchSpec;
import org.simt.bench.workload.spec.WorkloadSpec;

/** Records a workload's launches while they run, and then writes their trace. */
public final class Trace {
  private static final int MOST_BLOCKS = 70_000;
  private static final int MOST_SPANS = 100_000;

  private final Path file;
  private final WorkloadSpec workload;
  private final List<LaunchTrace> recorded = new ArrayList<>();
  private final IdentityHashMap<LaunchSpec, LaunchTrace> launches = new IdentityHashMap<>();

  /** Prepares for one run of a workload. */
  public Trace(Path file, WorkloadSpec workload) {
    this.file = file;
    this.workload = workload;
    List<LaunchSpec> shown = Budget.shown(workload.measuredLaunches(), LaunchSpec::label);
    for (LaunchSpec spec : shown) {
      LaunchTrace launch =
          new LaunchTrace(spec.label(), MOST_BLOCKS / shown.size(), MOST_SPANS / shown.size());
      recorded.add(launch);
      launches.put(spec, launch);
    }
  }

  /** Adds the observers that one of the workload's launches needs. */
  public Launch observe(LaunchSpec spec, Launch launch) {
    LaunchTrace trace = launches.get(spec);
    return trace == null ? launch : trace.observe(launch);
  }

  /** Writes the trace of the run, whose operations these were. */
  public void write(String gpu, List<Operation> operations) {
    Tracks tracks = new Tracks();
    for (LaunchTrace launch : recorded) {
      launch.among(operations).ifPresent(ran -> tracks.add(launch, ran));
    }
    operations.forEach(tracks::add);
    int unrecorded = workload.measuredLaunches().size() - recorded.size();
    if (unrecorded > 0) {
      tracks.noteAtStart("Left out: the blocks and warps of " + count(unrecorded, "launch") + ".");
    }
    Map<String, String> about =
        Map.of(
            "workload", workload.name(),
            "gpu", gpu,
            "simtVersion", Provenance.version(),
            "leftOut", tracks.leftOut());
    WholeFile.write(file, out -> tracks.file().write(out, about));
  }
}
