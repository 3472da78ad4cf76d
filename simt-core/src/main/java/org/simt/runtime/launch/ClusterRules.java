package org.simt.runtime.launch;

import static org.simt.config.parameter.DeviceParameters.COMPUTE_CAPABILITY;
import static org.simt.runtime.launch.LaunchShape.extentOf;
import static org.simt.runtime.launch.LaunchShape.show;

import java.util.List;
import java.util.Optional;
import org.simt.config.GpuConfig;
import org.simt.execute.warp.ClusterLayout;
import org.simt.execute.warp.Extent;
import org.simt.source.ptx.Tuning;

/** What CUDA, the kernel and the GPU demand of a launch's clusters. */
public final class ClusterRules {
  /** The largest cluster that every GPU with clusters takes. */
  public static final int MOST_PORTABLE_BLOCKS = 8;

  public static final int MOST_BLOCKS = 16;

  private static final int FIRST_CAPABILITY = 90;

  private ClusterRules() {}

  /** Returns why a launch cannot have its clusters, or cannot go without. */
  public static Optional<String> objection(LaunchShape shape) {
    ClusterLayout layout = shape.clusters();
    Tuning tuning = shape.kernel().function().tuning();
    if (!layout.explicit()) {
      return tuning.has("explicitcluster")
          ? Optional.of("it has .explicitcluster, so the launch must give the size of a cluster")
          : Optional.empty();
    }
    Extent cluster = layout.cluster();
    return ofKernel(tuning, cluster)
        .or(() -> objection(shape.kernel().module().gpu().config(), layout.size()))
        .or(() -> ofGrid(shape.grid(), cluster));
  }

  /** Returns why a GPU takes no cluster of so many blocks. */
  public static Optional<String> objection(GpuConfig gpu, int blocks) {
    String name = gpu.name();
    long capability = Math.round(10 * gpu.number(COMPUTE_CAPABILITY.key()));
    if (capability < FIRST_CAPABILITY) {
      return Optional.of(
          "clusters need sm_90, and %s is sm_%s; use h100".formatted(name, capability));
    } else if (blocks > MOST_BLOCKS) {
      return Optional.of("a cluster may have %s blocks, not %s".formatted(MOST_BLOCKS, blocks));
    }
    int largest = gpu.gpcs().largest();
    return blocks > largest
        ? Optional.of(
            ("a cluster of %s blocks needs as many SMs in one GPC, and the largest of %s has %s;"
                    + " use smaller clusters, or raise sm.count or cluster.gpcSms")
                .formatted(blocks, name, largest))
        : Optional.empty();
  }

  private static Optional<String> ofKernel(Tuning tuning, Extent cluster) {
    List<Integer> required = tuning.values("reqnctapercluster");
    if (!required.isEmpty() && !extentOf(required).equals(cluster)) {
      return Optional.of(
          "it requires a cluster of %s, not %s".formatted(show(extentOf(required)), show(cluster)));
    }
    List<Integer> bound = tuning.values("maxclusterrank");
    return !bound.isEmpty() && bound.get(0) > 0 && cluster.count() > bound.get(0)
        ? Optional.of(
            "its launch bounds allow %s blocks a cluster, not %s"
                .formatted(bound.get(0), cluster.count()))
        : Optional.empty();
  }

  private static Optional<String> ofGrid(Extent grid, Extent cluster) {
    for (int axis = 0; axis < 3; axis++) {
      if (grid.along(axis) % cluster.along(axis) != 0) {
        return Optional.of(
            "its grid of %s blocks does not divide into clusters of %s; make the grid's %s a multiple of %s"
                .formatted(show(grid), show(cluster), "xyz".charAt(axis), cluster.along(axis)));
      }
    }
    return Optional.empty();
  }
}
