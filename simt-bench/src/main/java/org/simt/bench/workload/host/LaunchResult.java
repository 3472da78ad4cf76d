package org.simt.bench.workload.host;

import java.util.List;
import org.simt.profile.Profile;

/** A launch of a workload or of a program, and what it measured. Its label is the profile's. */
public record LaunchResult(
    String kernel,
    List<Integer> grid,
    List<Integer> block,
    int dynamicSharedBytes,
    Profile profile) {}
