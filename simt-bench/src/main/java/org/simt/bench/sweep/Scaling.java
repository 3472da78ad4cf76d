package org.simt.bench.sweep;

import static org.simt.config.parameter.DeviceParameters.SM_COUNT;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.simt.bench.io.yaml.YamlFields;
import org.simt.bench.io.yaml.YamlValue;
import org.simt.bench.workload.spec.Argument;
import org.simt.bench.workload.spec.BufferReader;
import org.simt.bench.workload.spec.Extent;
import org.simt.bench.workload.spec.LaunchSpec;
import org.simt.bench.workload.spec.WorkloadSpec;

/**
 * A sweep's {@code scaling} key.
 *
 * @param over {@code sms} or {@code gpus}, which is also the column of the counts
 * @param size which launches, arguments and buffers are in proportion to the problem's size
 */
record Scaling(String over, List<Integer> counts, List<ScalingLaw> laws, YamlFields size) {
  /** The column that says whether a point is of strong or of weak scaling. */
  static final String KIND = "scaling";

  /** The column that says how many times the workload's own size a point's problem is. */
  static final String SIZE = "size";

  private static final int MAX_COUNT = 1024;

  static Scaling read(YamlValue value) {
    YamlFields fields = value.fields("over", "counts", "kind", "size");
    YamlValue listed = fields.required("counts");
    List<Integer> counts =
        listed.items().stream()
            .map(count -> (int) count.whole(1, MAX_COUNT))
            .distinct()
            .sorted()
            .toList();
    if (counts.size() < 2 || counts.get(0) != 1) {
      throw listed.error("'counts' needs 1, which speed-ups are over, and at least one more");
    }
    List<ScalingLaw> laws = fields.items("kind").stream().map(ScalingLaw::read).distinct().toList();
    return new Scaling(
        fields.required("over").oneOf("resource", List.of("sms", "gpus")),
        counts,
        laws.isEmpty() ? List.of(ScalingLaw.STRONG) : laws,
        fields.fields("size", "launches", "args", "buffers"));
  }

  /**
   * A choice for each kind of scaling and each count. A speed-up compares runs of one problem, so
   * weak scaling also runs each larger problem on a count of 1.
   */
  List<Choice> axis() {
    List<Choice> axis = new ArrayList<>();
    for (ScalingLaw law : laws) {
      for (int count : counts) {
        if (law.size(count) > 1) {
          axis.add(choice(law, law.size(count), 1));
        }
        axis.add(choice(law, law.size(count), count));
      }
    }
    return axis;
  }

  /** Whether any point changes the problem, which needs a workload that lists its launches. */
  boolean resizes() {
    return !over.equals("sms")
        || !laws.equals(List.of(ScalingLaw.STRONG))
        || Stream.of("launches", "args", "buffers").anyMatch(size::has);
  }

  /** SMs share one grid; each GPU gets a part of the problem to itself. */
  private Choice choice(ScalingLaw law, int times, int count) {
    boolean sms = over.equals("sms");
    int parts = sms ? 1 : count;
    return Choice.of(KIND, law, job -> job)
        .and(
            Choice.of(
                SIZE,
                times,
                job -> resizes() ? job.withWorkload(whole -> resized(whole, times, parts)) : job))
        .and(
            Choice.of(
                over,
                count,
                job ->
                    sms ? job.with(SM_COUNT.key(), Integer.toString(count)) : job.withGpus(count)));
  }

  private WorkloadSpec resized(WorkloadSpec workload, int times, int parts) {
    WorkloadSpec resized =
        WorkloadEdits.launches(
            workload, size.items("launches"), launch -> resized(launch, times, parts));
    for (YamlValue buffer : size.items("buffers")) {
      resized = WorkloadEdits.count(resized, buffer, count -> share(count, times, parts));
    }
    return resized;
  }

  private LaunchSpec resized(LaunchSpec launch, int times, int parts) {
    Extent grid = launch.grid();
    long blocks = share(grid.x(), times, parts);
    if (blocks > Integer.MAX_VALUE) {
      throw launch.place().error("the grid would grow to " + blocks + " blocks, too many for x");
    }
    LaunchSpec resized =
        launch.withShape(
            launch.inWholeClusters(new Extent((int) blocks, grid.y(), grid.z())),
            launch.block(),
            launch.dynamicSharedBytes());
    for (YamlValue position : size.items("args")) {
      resized =
          WorkloadEdits.argument(
              resized,
              position,
              old -> new Argument.Literal(share(asCount(old, position), times, parts)));
    }
    return resized;
  }

  private static long asCount(Argument argument, YamlValue position) {
    if (argument instanceof Argument.Literal literal) {
      double value = literal.value().doubleValue();
      if (value == Math.rint(value) && value >= 0 && value <= BufferReader.MAX_COUNT) {
        return (long) value;
      }
    }
    throw position.error(
        "argument " + position.text() + " is not a count, so it cannot follow the size");
  }

  /** The largest part, since that is the one that takes longest. */
  private static long share(long whole, int times, int parts) {
    return (whole * times + parts - 1) / parts;
  }
}
