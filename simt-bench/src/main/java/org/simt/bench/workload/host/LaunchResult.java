package org.simt.bench.workload.host;

import java.util.List;
import java.util.stream.Stream;
import org.simt.profile.Profile;

/** A launch of a workload or of a program, and what it measured. Its label is the profile's. */
public record LaunchResult(
    String kernel,
    List<Integer> grid,
    List<Integer> block,
    int dynamicSharedBytes,
    Profile profile) {
  /** A cluster's three sizes, which may be the kernel's own; none without clusters. */
  public List<Integer> cluster() {
    return Stream.of("x", "y", "z")
        .map(axis -> profile.metrics().getOrDefault("launch__cluster_dim_" + axis, 0).intValue())
        .filter(size -> size > 0)
        .toList();
  }
}
