package org.simt.bench.workload.host;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.simt.DeviceBytes;
import org.simt.Gpu;
import org.simt.Stream;
import org.simt.bench.workload.spec.BufferSpec;
import org.simt.bench.workload.spec.LaunchSpec;
import org.simt.bench.workload.spec.Queueing.Copy;

/**
 * The uploads and downloads of a workload. Each buffer that they name has a twin on the host. One
 * that is uploaded has its first contents only there, so a missing upload shows in the result.
 */
final class TimedCopies {
  private final Map<String, DeviceBuffer> buffers;
  private final Map<String, DeviceBuffer> twins = new HashMap<>();
  private final Set<String> uploaded = new HashSet<>();

  TimedCopies(List<LaunchSpec> launches, Map<String, DeviceBuffer> buffers, Gpu gpu) {
    this.buffers = buffers;
    for (LaunchSpec launch : launches) {
      launch.queueing().uploads().forEach(copy -> uploaded.add(copy.buffer()));
      launch.queueing().uploads().forEach(copy -> prepare(copy, gpu));
      launch.queueing().downloads().forEach(copy -> prepare(copy, gpu));
    }
  }

  /** The memory in which a buffer's first contents belong. */
  DeviceBuffer firstHome(String buffer) {
    return requireNonNull((uploaded.contains(buffer) ? twins : buffers).get(buffer));
  }

  void upload(Copy copy, Stream stream) {
    DeviceBytes host = part(twins, copy);
    if (copy.pageable()) {
      stream.copy(copy.place().explain(host::toArray), part(buffers, copy));
    } else {
      stream.copy(host, part(buffers, copy));
    }
  }

  void download(Copy copy, Stream stream) {
    DeviceBytes host = part(twins, copy);
    if (copy.pageable()) {
      stream.synchronize();
      byte[] pageable = copy.place().explain(host::toArray);
      stream.copy(part(buffers, copy), pageable);
      host.copyFrom(pageable);
    } else {
      stream.copy(part(buffers, copy), host);
    }
  }

  private void prepare(Copy copy, Gpu gpu) {
    BufferSpec spec = requireNonNull(buffers.get(copy.buffer())).spec();
    long end = copy.start() + copy.count().orElse(0);
    if (end > spec.count()) {
      throw copy.place()
          .error(
              "the copy reaches element %s, and '%s' has %s"
                  .formatted(end, spec.name(), spec.count()));
    }
    if (!twins.containsKey(spec.name())) {
      DeviceBytes memory = copy.place().explain(() -> gpu.pinned().bytes(spec.bytes()));
      twins.put(spec.name(), new DeviceBuffer(spec, memory.named("the host's " + spec.name())));
    }
  }

  private static DeviceBytes part(Map<String, DeviceBuffer> side, Copy copy) {
    DeviceBuffer buffer = requireNonNull(side.get(copy.buffer()));
    int bytes = buffer.spec().type().bytes();
    long count = copy.count().orElse(buffer.spec().count() - copy.start());
    return buffer.memory().slice(copy.start() * bytes, count * bytes);
  }
}
