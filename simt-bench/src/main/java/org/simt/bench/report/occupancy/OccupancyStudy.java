package org.simt.bench.report.occupancy;

import static org.simt.bench.io.text.Numbers.count;
import static org.simt.bench.io.text.Numbers.percent;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.simt.config.GpuConfig;
import org.simt.scheduler.occupancy.ClusterOccupancy;
import org.simt.scheduler.occupancy.Occupancy;
import org.simt.scheduler.occupancy.SmResources;

/**
 * One launch shape on one GPU, and its neighbours along each resource.
 *
 * @param sharedBytes static and dynamic
 * @param maxBlockThreads the largest block that the kernel and the GPU allow
 * @param clusterBlocks zero without clusters
 */
public record OccupancyStudy(
    GpuConfig gpu,
    int blockThreads,
    int registers,
    boolean registersEstimated,
    int sharedBytes,
    int maxBlockThreads,
    int clusterBlocks) {

  private static final int WARP_THREADS = 32;

  /** Of equally good new sizes, the nearest to this wins: larger ones make a longer tail. */
  private static final int USUAL_BLOCK_THREADS = 256;

  /** The occupancy with one resource at {@code value}. */
  public record Point(int value, Occupancy occupancy) {
    /** The most warps on an SM, which clusters may make fewer. */
    public int warps() {
      return occupancy
          .clusters()
          .map(clusters -> clusters.blocksPerSm() * occupancy.warpsPerBlock())
          .orElse(occupancy.warpsPerSm());
    }

    /** The share of the whole GPU's slots for warps that is used. */
    public double fraction() {
      return occupancy.clusters().map(ClusterOccupancy::fraction).orElse(occupancy.fraction());
    }
  }

  /** Follows a count of registers wherever one is shown. */
  public String caveat() {
    return registersEstimated ? " (estimated)" : "";
  }

  /** The occupancy of the shape itself. */
  public Occupancy current() {
    return inClusters(gpu.occupancy(blockThreads, registers, sharedBytes));
  }

  /** The same, as a point of {@link #byBlockSize}. */
  public Point here() {
    return new Point(blockThreads, current());
  }

  /** A sentence on how many clusters the GPU holds, if the launch has any. */
  public Optional<String> aboutClusters() {
    return current()
        .clusters()
        .map(
            clusters ->
                "The GPU holds %s of %s, with at most %s on an SM: an occupancy of %s over all SMs."
                    .formatted(
                        count(clusters.activeClusters(), "cluster"),
                        count(clusterBlocks, "block"),
                        count(clusters.blocksPerSm(), "block"),
                        percent(clusters.fraction())));
  }

  /** Every block size that is a whole number of warps. */
  public List<Point> byBlockSize() {
    SmResources sm = gpu.smResources();
    return curve(
        IntStream.rangeClosed(1, Math.max(1, maxBlockThreads / WARP_THREADS))
            .map(warps -> warps * WARP_THREADS),
        threads -> Occupancy.of(sm, threads, registers, sharedBytes));
  }

  /** Every count of registers a thread. */
  public List<Point> byRegisters() {
    SmResources sm = gpu.smResources();
    return curve(
        IntStream.rangeClosed(1, sm.maxThreadRegisters()),
        count -> Occupancy.of(sm, blockThreads, count, sharedBytes));
  }

  /** Every size of a block's shared memory, in the units in which it is allocated. */
  public List<Point> bySharedBytes() {
    SmResources sm = gpu.smResources();
    int unit = sm.sharedUnitBytes();
    int most = sm.sharedBytes() - sm.reservedSharedBytes();
    return curve(
        IntStream.rangeClosed(0, most / unit).map(units -> units * unit),
        bytes -> Occupancy.of(sm, blockThreads, registers, bytes));
  }

  /** The block size that keeps the most warps resident, unless no block fits at all. */
  public Optional<Point> bestBlockSize() {
    return byBlockSize().stream()
        .filter(point -> point.warps() > 0)
        .max(
            Comparator.<Point>comparingInt(point -> point.warps())
                .thenComparing(point -> point.value() == blockThreads)
                .thenComparingInt(point -> -Math.abs(point.value() - USUAL_BLOCK_THREADS)));
  }

  /** The mildest cap on registers that lets in more warps, if any cap does. */
  public Optional<Point> registerCap() {
    int warps = here().warps();
    return byRegisters().stream()
        .filter(point -> point.warps() > warps)
        .max(Comparator.comparingInt(Point::value));
  }

  /** A curve's corners: the last point of each run of equal occupancy. */
  public static List<Point> steps(List<Point> curve) {
    List<Point> steps = new ArrayList<>();
    for (int i = 0; i < curve.size(); i++) {
      int warps = curve.get(i).warps();
      if (i + 1 == curve.size() || curve.get(i + 1).warps() != warps) {
        steps.add(curve.get(i));
      }
    }
    return steps;
  }

  private List<Point> curve(IntStream values, IntFunction<Occupancy> occupancy) {
    return values.mapToObj(value -> new Point(value, inClusters(occupancy.apply(value)))).toList();
  }

  private Occupancy inClusters(Occupancy blocks) {
    return clusterBlocks == 0 ? blocks : blocks.inClusters(gpu.gpcs(), clusterBlocks);
  }
}
