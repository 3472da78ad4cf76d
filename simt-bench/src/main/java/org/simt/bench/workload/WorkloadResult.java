package org.simt.bench.workload;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.simt.DeviceBytes;
import org.simt.Timeline;
import org.simt.bench.io.text.Names;
import org.simt.bench.workload.host.HostProgram;
import org.simt.bench.workload.spec.BufferSpec;
import org.simt.diagnostic.Finding;
import org.simt.diagnostic.InvalidInputException;
import org.simt.profile.Profile;

/** A finished workload. Its buffers stay on the GPU until they are freed or the GPU is closed. */
public final class WorkloadResult {
  private final List<Profile> profiles;
  private final List<Finding> findings;
  private final Timeline timeline;
  private final String output;
  private final @Nullable HostProgram host;

  WorkloadResult(
      List<Profile> profiles,
      List<Finding> findings,
      Timeline timeline,
      String output,
      @Nullable HostProgram host) {
    this.profiles = List.copyOf(profiles);
    this.findings = List.copyOf(findings);
    this.timeline = timeline;
    this.output = output;
    this.host = host;
  }

  /**
   * Returns the profile of each launch that is not {@code setup}, or that a program chooses, in
   * order.
   */
  public List<Profile> profiles() {
    return profiles;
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
    return findings;
  }

  /** Returns when the launches and the workload's timed copies ran. */
  public Timeline timeline() {
    return timeline;
  }

  /**
   * Returns a program's standard output, or what a captured launch printed. The kernels of other
   * workloads print to their GPU's own output.
   */
  public String output() {
    return output;
  }

  /** Returns any of the workload's buffers, which has views such as {@code asFloats()}. */
  public DeviceBytes buffer(String name) {
    List<String> names = host().workload().buffers().stream().map(BufferSpec::name).toList();
    if (!names.contains(name)) {
      throw new InvalidInputException(Names.unknown("buffer", name, names));
    }
    return host().buffer(name).memory();
  }

  /** Writes each of the workload's {@code outputs} as {@code NAME.npy} in a folder. */
  public void save(Path folder) {
    host().save(folder);
  }

  private HostProgram host() {
    if (host == null) {
      throw new InvalidInputException("a program has no buffers by name; read its output()");
    }
    return host;
  }
}
