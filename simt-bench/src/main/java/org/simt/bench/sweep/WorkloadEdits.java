package org.simt.bench.sweep;

import java.util.ArrayList;
import java.util.List;
import java.util.function.LongUnaryOperator;
import java.util.function.UnaryOperator;
import org.simt.bench.io.yaml.YamlValue;
import org.simt.bench.workload.data.FileFill;
import org.simt.bench.workload.spec.Argument;
import org.simt.bench.workload.spec.BufferSpec;
import org.simt.bench.workload.spec.LaunchSpec;
import org.simt.bench.workload.spec.WorkloadSpec;

/** Changes to a workload that a sweep file asks for. One that hits nothing is an error. */
final class WorkloadEdits {
  private WorkloadEdits() {}

  /** Changes the launches with one of {@code labels}; with none, all that are not setup. */
  static WorkloadSpec launches(
      WorkloadSpec workload, List<YamlValue> labels, UnaryOperator<LaunchSpec> edit) {
    List<String> known = workload.launches().stream().map(LaunchSpec::label).distinct().toList();
    for (YamlValue label : labels) {
      if (!known.contains(label.text())) {
        throw label.unknown("launch", known);
      }
    }
    List<String> wanted = labels.stream().map(YamlValue::text).toList();
    List<LaunchSpec> launches = new ArrayList<>();
    for (LaunchSpec launch : workload.launches()) {
      boolean chosen = wanted.isEmpty() ? !launch.setup() : wanted.contains(launch.label());
      launches.add(chosen ? edit.apply(launch) : launch);
    }
    return workload.with(workload.buffers(), launches);
  }

  /** Changes the argument at a position, which counts from 0. */
  static LaunchSpec argument(LaunchSpec launch, YamlValue position, UnaryOperator<Argument> edit) {
    int index = position.intAtLeast(0);
    List<Argument> arguments = new ArrayList<>(launch.arguments());
    if (index >= arguments.size()) {
      throw position.error(launch.label() + " has no argument " + index + "; the first is 0");
    }
    arguments.set(index, edit.apply(arguments.get(index)));
    return launch.withArguments(arguments);
  }

  /** Changes a buffer's count. */
  static WorkloadSpec count(WorkloadSpec workload, YamlValue name, LongUnaryOperator edit) {
    List<BufferSpec> buffers = new ArrayList<>(workload.buffers());
    int index = bufferNames(workload).indexOf(name.text());
    if (index < 0) {
      throw name.unknown("buffer", bufferNames(workload));
    }
    BufferSpec buffer = buffers.get(index);
    long count = edit.applyAsLong(buffer.count());
    if (buffer.fill() instanceof FileFill file && count > file.count()) {
      throw name.error(file.file() + " holds fewer than " + count + " elements");
    }
    buffers.set(index, buffer.withCount(count));
    return workload.with(buffers, workload.launches());
  }

  static List<String> bufferNames(WorkloadSpec workload) {
    return workload.buffers().stream().map(BufferSpec::name).toList();
  }
}
