package org.simt.bench.workload.spec;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.simt.bench.io.yaml.Place;

/**
 * One launch of a kernel.
 *
 * @param cluster the blocks of a cluster; absent for none, or for the kernel's own
 * @param registers a thread's registers as {@code ptxas} counted them; estimated when absent
 * @param setup whether it only prepares data, and is neither timed nor reported
 */
public record LaunchSpec(
    String kernel,
    String label,
    Extent grid,
    Extent block,
    Optional<Extent> cluster,
    int dynamicSharedBytes,
    OptionalInt registers,
    List<Argument> arguments,
    boolean setup,
    boolean cooperative,
    Queueing queueing,
    Place place) {

  /** This launch in another shape. */
  public LaunchSpec withShape(Extent grid, Extent block, int dynamicSharedBytes) {
    return with(grid, block, cluster, dynamicSharedBytes, registers, arguments);
  }

  /** This launch in other clusters. */
  public LaunchSpec withCluster(Extent size) {
    return with(grid, block, Optional.of(size), dynamicSharedBytes, registers, arguments);
  }

  /** The smallest grid of whole clusters that has at least these blocks. */
  public Extent inWholeClusters(Extent blocks) {
    return cluster.map(blocks::roundedUpTo).orElse(blocks);
  }

  /** This launch with its kernel's own count of registers, or the estimate. */
  public LaunchSpec withoutRegisters() {
    return with(grid, block, cluster, dynamicSharedBytes, OptionalInt.empty(), arguments);
  }

  /** This launch with other arguments. */
  public LaunchSpec withArguments(List<Argument> arguments) {
    return with(grid, block, cluster, dynamicSharedBytes, registers, arguments);
  }

  private LaunchSpec with(
      Extent grid,
      Extent block,
      Optional<Extent> cluster,
      int dynamicSharedBytes,
      OptionalInt registers,
      List<Argument> arguments) {
    return new LaunchSpec(
        kernel,
        label,
        grid,
        block,
        cluster,
        dynamicSharedBytes,
        registers,
        arguments,
        setup,
        cooperative,
        queueing,
        place);
  }
}
