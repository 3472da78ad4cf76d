package org.simt.runtime.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.simt.DeviceInts;
import org.simt.Gpu;
import org.simt.Launch;
import org.simt.QueuedLaunch;
import org.simt.Stream;
import org.simt.config.GpuConfig;
import org.simt.diagnostic.Finding;
import org.simt.diagnostic.InvalidInputException;

final class CopyRaceTest {
  private final Gpu gpu = Gpu.create(GpuConfig.tiny());
  private final Stream copies = gpu.newStream("copies");
  private final Stream kernels = gpu.newStream("kernels");
  private final DeviceInts host = gpu.pinned().copyOf(new int[64]).named("host");
  private final DeviceInts x = gpu.copyOf(new int[64]).named("x");
  private final DeviceInts y = gpu.copyOf(new int[64]).named("y");
  private final Launch mix = gpu.compile(Kernels.class, "mix").grid(1).block(64).checked();

  @AfterEach
  void close() {
    gpu.close();
  }

  @Test
  void readingWhatAnUnorderedCopyWritesIsARaceWhateverTheTiming() {
    copies.copy(host.slice(8, 8), x.slice(8, 8));
    assertThat(kernels.launch(mix, x, y, 0).profile().findings())
        .singleElement()
        .returns(Finding.Kind.RACE, Finding::kind)
        .asString()
        .contains("Kernels.java:", "reads byte 32 of x", "host to x in copies writes");
  }

  @Test
  void aCopyQueuedLaterRacesUntilTheHostHasWaited() {
    QueuedLaunch launch = kernels.launch(mix.functional(), x, y, 0);
    copies.copy(x, host);
    copies.synchronize();
    copies.copy(y, host);
    assertThat(launch.profile().findings())
        .singleElement()
        .asString()
        .contains("writes byte 0 of y");

    launch = kernels.launch(mix, x, gpu.copyOf(new int[64]), 0);
    kernels.synchronize();
    copies.copy(host, x);
    assertThat(launch.profile().findings()).isEmpty();
  }

  @Test
  void eventsOrderCopiesAndKernels() {
    copies.copy(host, x);
    kernels.waitFor(copies.record());
    QueuedLaunch launch = kernels.launch(mix, x, y, 0);
    copies.waitFor(kernels.record());
    copies.copy(y, host);
    assertThat(launch.profile().findings()).isEmpty();
  }

  @Test
  void differentPartsOfOneArrayDoNotRace() {
    copies.copy(host.slice(0, 31), y.slice(0, 31));
    assertThat(kernels.launch(mix, x, y.slice(31, 33), 0).profile().findings()).isEmpty();
  }

  @Test
  void whatIsQueuedAheadOfACheckedLaunchCountsAsWritten() {
    DeviceInts copied = gpu.ints(64);
    DeviceInts computed = gpu.ints(64);
    kernels.copy(host, copied);
    kernels.launch(gpu.compile(Kernels.class, "bump").grid(1).block(64), computed, 1);
    assertThat(kernels.launch(mix, copied, computed, 0).profile().findings()).isEmpty();
  }

  @Test
  void theHostMayReadButNotWriteWhatACopyReads() {
    copies.copy(host, x);
    assertThat(host.get(0)).isZero();
    assertThatThrownBy(() -> host.fill(1))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining("the host writes host, which races with the copy of host to x");
    copies.copy(y, host);
    assertThatThrownBy(host::toArray).hasMessageContaining("y to host in copies");
    copies.synchronize();
    assertThat(host.fill(1).get(0)).isOne();
  }
}
