package org.simt;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.simt.check.WrittenMemory;
import org.simt.config.parameter.Settings;
import org.simt.diagnostic.Finding;
import org.simt.diagnostic.KernelFaultException;
import org.simt.runtime.system.Driver;
import org.simt.runtime.system.Picoseconds;
import org.simt.runtime.system.Span;
import org.simt.runtime.system.Task;

/** What the GPUs of one machine share, and the calls that block the host. */
final class Host {
  private static final String DEFAULT_STREAM = "default stream";

  final Driver driver;
  final WrittenMemory writtenMemory;
  final int gpuCount;

  /** Launches that have faulted, and whose faults nobody has been told of. */
  private final List<HostLaunch> faulted = new ArrayList<>();

  Host(Settings settings, int gpuCount) {
    this.gpuCount = gpuCount;
    driver = new Driver(settings);
    writtenMemory = new WrittenMemory(driver.hostMemory());
  }

  double seconds() {
    return Picoseconds.toSeconds(driver.time());
  }

  /**
   * Queues a task as CUDA's default stream does: behind all that its GPU has been given. It also
   * follows the copies of other GPUs that involve a span.
   */
  void submitBehindAll(Task task, Gpu gpu, Span span) {
    driver.unseen(gpu.device(), span).forEach(task::follow);
    driver.submit(task, DEFAULT_STREAM);
  }

  void awaitAll() {
    await(driver.unseen(), null);
  }

  /** Waits for tasks, and throws the faults of the launches that they follow, but for one's. */
  void await(Collection<Task> tasks, @Nullable HostLaunch excused) {
    driver.await(tasks);
    faulted.remove(excused);
    if (!faulted.isEmpty()) {
      List<Finding> findings =
          faulted.stream().flatMap(launch -> launch.faults().stream()).distinct().toList();
      faulted.clear();
      throw new KernelFaultException(findings);
    }
  }

  void noteFault(HostLaunch launch) {
    faulted.add(launch);
  }
}
