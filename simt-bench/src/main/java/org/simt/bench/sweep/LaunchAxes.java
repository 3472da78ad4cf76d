package org.simt.bench.sweep;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.simt.bench.io.yaml.YamlFields;
import org.simt.bench.io.yaml.YamlValue;
import org.simt.bench.workload.spec.Argument;
import org.simt.bench.workload.spec.BufferReader;
import org.simt.bench.workload.spec.Extent;
import org.simt.bench.workload.spec.LaunchSpec;
import org.simt.bench.workload.spec.SingleLaunch;

/** Reads a sweep's {@code launch} key: shapes, arguments and the counts of buffers. */
final class LaunchAxes {
  private final YamlFields fields;
  private final List<YamlValue> labels;

  private LaunchAxes(YamlValue value) {
    this.fields =
        value.fields("label", "cluster", "block", "grid", "dynamicSharedBytes", "args", "counts");
    this.labels = fields.items("label");
  }

  /** The keys of one mapping multiply; the mappings of a list follow each other. */
  static List<Choice> read(YamlValue cases) {
    List<Choice> axis = new ArrayList<>();
    for (YamlValue value : cases.someItems()) {
      axis.addAll(Choice.product(value, new LaunchAxes(value).axes()));
      if (axis.size() > Choice.MAX_POINTS) {
        break; // The product of all the axes will refuse it.
      }
    }
    return Choice.distinct(cases, axis);
  }

  private List<List<Choice>> axes() {
    List<List<Choice>> axes = new ArrayList<>();
    fields.optional("cluster").ifPresent(values -> axes.add(Choice.axis(values, this::cluster)));
    fields.optional("block").ifPresent(values -> axes.add(Choice.axis(values, this::block)));
    fields.optional("grid").ifPresent(values -> axes.add(Choice.axis(values, this::grid)));
    fields
        .optional("dynamicSharedBytes")
        .ifPresent(values -> axes.add(Choice.axis(values, this::shared)));
    for (YamlValue.Entry entry : fields.entries("args")) {
      axes.add(Choice.axis(entry.value(), value -> argument(entry.key(), value)));
    }
    for (YamlValue.Entry entry : fields.entries("counts")) {
      axes.add(Choice.axis(entry.value(), value -> count(entry.key(), value)));
    }
    return axes;
  }

  private Choice cluster(YamlValue value) {
    Extent cluster = extent(value);
    return edit("cluster", cluster, launch -> launch.withCluster(cluster));
  }

  /**
   * The grid follows the block, to cover the same threads in whole clusters; a {@code grid} key
   * then replaces it.
   */
  private Choice block(YamlValue value) {
    Extent block = extent(value);
    return edit(
        "block",
        block,
        launch -> {
          Extent grid =
              new Extent(
                  blocks(launch.grid().x(), launch.block().x(), block.x()),
                  blocks(launch.grid().y(), launch.block().y(), block.y()),
                  blocks(launch.grid().z(), launch.block().z(), block.z()));
          return launch.withShape(launch.inWholeClusters(grid), block, launch.dynamicSharedBytes());
        });
  }

  private Choice grid(YamlValue value) {
    Extent grid = extent(value);
    return edit(
        "grid",
        grid,
        launch -> launch.withShape(grid, launch.block(), launch.dynamicSharedBytes()));
  }

  private Choice shared(YamlValue value) {
    int bytes = value.intAtLeast(0);
    return edit(
        "dynamicSharedBytes",
        bytes,
        launch -> launch.withShape(launch.grid(), launch.block(), bytes));
  }

  private Choice argument(YamlValue position, YamlValue value) {
    return Choice.of(
        "args." + position.intAtLeast(0),
        value.text(),
        job -> {
          Argument argument =
              Argument.read(value, WorkloadEdits.bufferNames(job.listed()), job.listed().views());
          return edited(job, launch -> WorkloadEdits.argument(launch, position, old -> argument));
        });
  }

  private static Choice count(YamlValue buffer, YamlValue value) {
    long count = value.whole(0, BufferReader.MAX_COUNT);
    return Choice.of(
        "counts." + buffer.text(),
        count,
        job -> job.withWorkload(workload -> WorkloadEdits.count(workload, buffer, old -> count)));
  }

  private Choice edit(String column, Object value, UnaryOperator<LaunchSpec> edit) {
    return Choice.of(column, value, job -> edited(job, edit));
  }

  private Job edited(Job job, UnaryOperator<LaunchSpec> edit) {
    return job.withWorkload(workload -> WorkloadEdits.launches(workload, labels, edit));
  }

  private static Extent extent(YamlValue value) {
    return value.isList() || value.isNumber()
        ? Extent.read(value)
        : value.explain(() -> SingleLaunch.extent("the shape", value.text()));
  }

  private static int blocks(int oldBlocks, int oldThreads, int threads) {
    return (int)
        Math.min(Integer.MAX_VALUE, ((long) oldBlocks * oldThreads + threads - 1) / threads);
  }
}
