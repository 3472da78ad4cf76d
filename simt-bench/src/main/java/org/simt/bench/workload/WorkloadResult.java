package org.simt.bench.workload;

import java.nio.file.Path;
import java.util.List;
import org.simt.DeviceBytes;
import org.simt.Timeline;
import org.simt.bench.io.text.Names;
import org.simt.bench.workload.host.HostProgram;
import org.simt.bench.workload.host.Outcome;
import org.simt.bench.workload.spec.BufferSpec;
import org.simt.bench.workload.spec.WorkloadSpec;
import org.simt.diagnostic.Finding;
import org.simt.diagnostic.InvalidInputException;
import org.simt.profile.Profile;

/** A finished workload. Its buffers stay on the GPU until they are freed or the GPU is closed. */
public final class WorkloadResult {
  private final WorkloadSpec spec;
  private final HostProgram program;
  private final Outcome outcome;
  private final Timeline timeline;

  WorkloadResult(WorkloadSpec spec, HostProgram program, Outcome outcome, Timeline timeline) {
    this.timeline = timeline;
    this.spec = spec;
    this.program = program;
    this.outcome = outcome;
  }

  /** Returns the profile of each launch that is not {@code setup}, in order. */
  public List<Profile> profiles() {
    return outcome.profiles();
  }

  /** Returns the profile of the launch with this label, or the sum if several have it. */
  public Profile profile(String label) {
    List<String> labels = profiles().stream().map(Profile::label).distinct().toList();
    return profiles().stream()
        .filter(profile -> profile.label().equals(label))
        .reduce(Profile::plus)
        .orElseThrow(() -> new InvalidInputException(Names.unknown("launch", label, labels)));
  }

  /** Returns what the checker found in all the launches, the {@code setup} ones included. */
  public List<Finding> findings() {
    return List.copyOf(outcome.findings());
  }

  /** Returns when the launches and the workload's timed copies ran. */
  public Timeline timeline() {
    return timeline;
  }

  /** Returns any of the workload's buffers, which has views such as {@code asFloats()}. */
  public DeviceBytes buffer(String name) {
    List<String> names = spec.buffers().stream().map(BufferSpec::name).toList();
    if (!names.contains(name)) {
      throw new InvalidInputException(Names.unknown("buffer", name, names));
    }
    return program.buffer(name).memory();
  }

  /** Writes each of the workload's {@code outputs} as {@code NAME.npy} in a folder. */
  public void save(Path folder) {
    program.save(folder);
  }
}
