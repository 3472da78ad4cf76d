package org.simt.bench.exec.cuda;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.simt.bench.exec.channel.Pointer;

/** What a process's environment says of CUDA when it makes its first call. */
public final class Switches {
  private final List<Integer> visible = new ArrayList<>();
  private final boolean blocksLaunches;

  /** Takes the values of {@code CUDA_VISIBLE_DEVICES} and {@code CUDA_LAUNCH_BLOCKING}. */
  Switches(Pointer visibleDevices, Pointer launchBlocking, int gpus) {
    blocksLaunches = !launchBlocking.isNull() && launchBlocking.getText().equals("1");
    if (visibleDevices.isNull()) {
      IntStream.range(0, gpus).forEach(visible::add);
    } else {
      // The list ends with the first entry that names no GPU.
      Stream.of(visibleDevices.getText().split(",", -1))
          .map(entry -> entry.strip().matches("\\d{1,9}") ? Integer.parseInt(entry.strip()) : gpus)
          .takeWhile(ordinal -> ordinal < gpus)
          .forEach(visible::add);
    }
  }

  /** Whether a launch returns only when its kernel has ended. */
  public boolean blocksLaunches() {
    return blocksLaunches;
  }

  /** The GPUs are all alike, so it only matters how many are visible. */
  int gpus() {
    return Set.copyOf(visible).size();
  }

  void requireGpus() {
    CudaError.NO_DEVICE.unless(!visible.isEmpty());
    CudaError.INVALID_DEVICE.unless(gpus() == visible.size());
  }
}
