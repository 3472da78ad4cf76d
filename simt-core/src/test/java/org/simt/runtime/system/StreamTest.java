package org.simt.runtime.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.simt.Operation.Kind.DOWNLOAD;
import static org.simt.Operation.Kind.KERNEL;
import static org.simt.Operation.Kind.UPLOAD;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.simt.DeviceArray;
import org.simt.DeviceBytes;
import org.simt.DeviceHalves;
import org.simt.DeviceInts;
import org.simt.Event;
import org.simt.Gpu;
import org.simt.Launch;
import org.simt.Operation;
import org.simt.QueuedLaunch;
import org.simt.Stream;
import org.simt.Timeline;
import org.simt.config.GpuConfig;
import org.simt.diagnostic.InvalidInputException;
import org.simt.diagnostic.KernelFaultException;
import org.simt.observe.BlockEvent;
import org.simt.observe.KernelObserver;
import org.simt.profile.Profile;

final class StreamTest {
  private static final int MIB = 1 << 20;

  private final Gpu gpu = Gpu.create(GpuConfig.tiny());
  private final Stream first = gpu.newStream("first");
  private final Stream second = gpu.newStream("second");

  @AfterEach
  void close() {
    gpu.close();
  }

  @Test
  void twoKernelsThatEachFillHalfTheGpuTakeTheTimeOfOne() {
    try (Gpu free = Gpu.create(GpuConfig.tiny().with("host.submitUs", 0))) {
      // Each block takes all the shared memory of an SM.
      Launch half =
          free.compile(Kernels.class, "compute").grid(1).block(256).dynamicSharedBytes(200_000);
      double alone = half.launch(2000, free.floats(256)).seconds();

      double start = free.seconds();
      free.newStream().launch(half, 2000, free.floats(256));
      free.newStream().launch(half, 2000, free.floats(256));
      assertThat(free.timeline().since(start).seconds()).isCloseTo(alone, withinPercentage(3));

      start = free.seconds();
      for (int i = 0; i < 3; i++) {
        free.newStream().launch(half, 2000, free.floats(256));
      }
      assertThat(free.timeline().since(start).seconds()).isGreaterThan(1.6 * alone);
    }
  }

  @Test
  void anUploadAndADownloadOverlapButTwoUploadsShareTheLink() {
    DeviceBytes pinned = gpu.pinned().bytes(2 * MIB);
    DeviceBytes device = gpu.bytes(2 * MIB);
    first.copy(pinned.slice(0, MIB), device.slice(0, MIB));
    second.copy(device.slice(MIB, MIB), pinned.slice(MIB, MIB));
    Timeline both = gpu.timeline();
    double upload = both.only(UPLOAD).seconds();
    assertThat(both.seconds()).isLessThan(0.6 * (upload + both.only(DOWNLOAD).seconds()));

    double start = gpu.seconds();
    first.copy(pinned.slice(0, MIB), device.slice(0, MIB));
    second.copy(pinned.slice(MIB, MIB), device.slice(MIB, MIB));
    assertThat(gpu.timeline().since(start).seconds()).isCloseTo(2 * upload, withinPercentage(1));
  }

  @Test
  void oneCopyEngineDoesOneCopyAtATime() {
    try (Gpu single = Gpu.create(GpuConfig.tiny().with("link.copyEngines", 1))) {
      single.newStream().copy(single.pinned().bytes(MIB), single.bytes(MIB));
      single.newStream().copy(single.bytes(MIB), single.pinned().bytes(MIB));
      List<Operation> copies = single.timeline().operations();
      assertThat(copies.get(1).startSeconds()).isEqualTo(copies.get(0).endSeconds());
    }
  }

  @Test
  void aPinnedCopyLetsTheHostGoOnAndAPageableOneDoesNot() {
    DeviceBytes device = gpu.bytes(MIB);
    first.copy(gpu.pinned().bytes(MIB), device);
    assertThat(gpu.seconds()).isLessThan(gpu.timeline().operations().get(0).endSeconds());
    first.copy(new byte[MIB], device);
    assertThat(gpu.seconds()).isGreaterThan(gpu.timeline().operations().get(1).endSeconds());
  }

  @Test
  void aCopyBetweenUnlikeTypesIsRefusedAndTheirBytesCanBeCopied() {
    DeviceHalves halves = gpu.halves(2).fill(1.5f).named("h");
    DeviceHalves bfloats = gpu.bfloats(2).named("b");
    assertThatThrownBy(() -> first.copy(halves, bfloats))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining("the f16 elements of h to the bf16 elements of b");
    for (int length = 1; length <= 2; length++) {
      DeviceArray<float[]> floats = gpu.pinned().floats(length);
      assertThatThrownBy(() -> first.copy(floats, halves)).hasMessageContaining("float elements");
      assertThatThrownBy(() -> first.copy(bfloats, floats)).hasMessageContaining("float elements");
    }
    assertThat(bfloats.toArray()).containsOnly(0);
    first.copy(halves.asBytes(), bfloats.asBytes());
    assertThat(bfloats.toArray()).containsOnly(0.125f);
    first.copy(halves.toArray(), bfloats);
    assertThat(bfloats.toArray()).containsOnly(1.5f);
  }

  @Test
  @SuppressWarnings("unchecked")
  void aCopyThatEvadesTheCompilersTypesIsRefusedAndDropsNothing() {
    DeviceInts counted = gpu.ints(1);
    first.launch(bump(), counted, 1);
    DeviceArray<Object> ints = (DeviceArray<Object>) (DeviceArray<?>) gpu.ints(2);
    DeviceArray<float[]> disguised = (DeviceArray<float[]>) (DeviceArray<?>) ints;
    assertThatThrownBy(() -> first.copy(disguised, gpu.floats(2)))
        .hasMessageContaining("int elements");
    Object values = new float[2];
    assertThatThrownBy(() -> first.copy(values, ints)).hasMessageContaining("it takes int[]");
    assertThatThrownBy(() -> ints.copyTo(values)).isInstanceOf(InvalidInputException.class);
    assertThat(counted.get(0)).isOne();
  }

  @Test
  void aBlockingLaunchAndABlockingCopyComeAfterEveryStream() {
    DeviceInts data = gpu.ints(MIB / 4);
    first.copy(gpu.pinned().ints(MIB / 4).fill(5), data);
    bump().launch(data, 1);
    second.launch(bump(), data, 1);
    assertThat(data.get(0)).isEqualTo(7);
  }

  @Test
  void eventsTimeWhatIsBetweenThem() {
    first.copy(gpu.pinned().bytes(MIB), gpu.bytes(MIB));
    Event start = first.record();
    QueuedLaunch launch = first.launch(bump(), gpu.ints(1), 1);
    Event end = first.record();
    assertThat(end.secondsSince(start))
        .isCloseTo(launch.profile().seconds(), withinPercentage(0.01));
  }

  @Test
  void whatALaunchMeasuresDoesNotDependOnTheCopiesBeforeIt() {
    try (Gpu other = Gpu.create(GpuConfig.tiny())) {
      other.copyOf(new int[12_345]);
      Profile late = other.compile(Kernels.class, "bump").grid(1).launch(other.ints(1), 1);
      assertThat(late.metrics()).isEqualTo(bump().launch(gpu.ints(1), 1).metrics());
    }
  }

  @Test
  void anObserversCyclesLieWithinTheLaunchOnTheTimeline() {
    List<Long> cycles = new ArrayList<>();
    KernelObserver observer =
        new KernelObserver() {
          @Override
          public void blockStarted(BlockEvent block) {
            cycles.add(block.cycle());
          }
        };
    bump().launch(gpu.copyOf(new int[MIB / 4]), 1);
    bump().observe(observer).launch(gpu.copyOf(new int[MIB / 4]), 1);
    Operation kernel = gpu.timeline().only(KERNEL).operations().get(1);
    assertThat(kernel.secondsAt(cycles.get(0)))
        .isStrictlyBetween(kernel.startSeconds(), kernel.endSeconds());
  }

  @Test
  void aCopyInAnotherStreamReleasesASpinningKernel() {
    DeviceInts flag = gpu.ints(MIB / 4);
    QueuedLaunch spinning = first.launch(single("awaitFlag"), flag);
    second.copy(gpu.pinned().ints(MIB / 4).fill(1), flag);
    assertThat(spinning.profile().isPartial()).isFalse();
    assertThat(gpu.timeline().operations())
        .filteredOn(operation -> operation.kind() == KERNEL)
        .singleElement()
        .matches(kernel -> kernel.seconds() > 20e-6);
  }

  @Test
  void theHostReleasesASpinningKernelThroughPinnedMemory() {
    DeviceInts flag = gpu.pinned().ints(1);
    DeviceInts started = gpu.pinned().ints(1);
    first.launch(single("raiseFlag"), started);
    QueuedLaunch spinning = first.launch(single("awaitFlag"), flag);
    int polls = 0;
    while (started.get(0) == 0) {
      polls++;
    }
    flag.fill(1);
    assertThat(spinning.profile().isPartial()).isFalse();
    assertThat(polls).isLessThan(100);
  }

  @Test
  void aFunctionalKernelThatSpinsLetsTheHostGoOn() {
    DeviceInts flag = gpu.pinned().ints(1);
    QueuedLaunch spinning = first.launch(single("awaitFlag").functional(), flag);
    second.launch(single("raiseFlag"), gpu.ints(1));
    second.synchronize();
    flag.fill(1);
    assertThat(spinning.profile().isPartial()).isFalse();
  }

  @Test
  void aWaitThatCanNeverEndIsReportedWithWhatIsQueuedBehindIt() {
    DeviceInts flag = gpu.ints(1);
    first.launch(single("awaitFlag"), flag);
    second.waitFor(first.record());
    second.launch(single("raiseFlag"), flag);
    assertThatThrownBy(second::synchronize)
        .isInstanceOf(KernelFaultException.class)
        .hasMessageContainingAll("Kernels.java:", "deadlock", "raiseFlag in second");
    gpu.synchronize();
    assertThat(flag.get(0)).isOne();
  }

  @Test
  void aFaultIsThrownOnceByTheFirstCallThatWaitsForIt() {
    QueuedLaunch bad = first.launch(bump().block(2), gpu.ints(1), 1);
    second.synchronize();
    assertThatThrownBy(gpu::synchronize).isInstanceOf(KernelFaultException.class);
    gpu.synchronize();
    assertThat(bad.tryProfile().isPartial()).isTrue();
  }

  @Test
  void anInterruptDropsWhatIsQueuedAndLeavesTheStreamUsable() {
    DeviceInts data = gpu.ints(1);
    first.launch(single("awaitFlag"), data);
    QueuedLaunch dropped = first.launch(bump(), data, 1);
    Thread.currentThread().interrupt();
    assertThatThrownBy(first::synchronize).isInstanceOf(CancellationException.class);
    assertThat(Thread.interrupted()).isTrue();
    assertThatThrownBy(dropped::profile).isInstanceOf(CancellationException.class);
    first.launch(bump(), data, 1);
    assertThat(data.get(0)).isOne();
  }

  @Test
  void moreGridsThanCanBeResidentAllRun() {
    try (Gpu free = Gpu.create(GpuConfig.tiny().with("host.submitUs", 0))) {
      Launch bump = free.compile(Kernels.class, "bump").grid(1);
      DeviceInts data = free.ints(150);
      for (int i = 0; i < 150; i++) {
        free.newStream().launch(bump, data.slice(i, 1), 1);
      }
      assertThat(data.toArray()).containsOnly(1);
    }
  }

  @Test
  void mistakesAreRefusedWhenTheyAreQueued() {
    DeviceInts data = gpu.ints(8).named("data");
    try (Gpu other = Gpu.create(GpuConfig.tiny())) {
      refused(() -> first.copy(data, gpu.ints(9)), "same length");
      refused(() -> first.copy(new int[9], data), "same length");
      refused(() -> first.copy(data.slice(0, 5), data.slice(3, 5)), "overlapping slices of data");
      refused(() -> first.copy(data, other.ints(8)), "one Machine");
      refused(() -> first.waitFor(other.newStream().record()), "would never happen");
      refused(() -> other.newStream().launch(bump(), data, 1), "another GPU");
      refused(() -> first.launch(bump(), data), "takes 2 arguments");
      refused(() -> first.prefetch(data), "Gpu.unified()");
    }
    assertThat(gpu.timeline().operations()).isEmpty();
  }

  @Test
  void aTimelineDrawsItself() {
    first.copy(gpu.pinned().bytes(MIB).named("in"), gpu.bytes(MIB).named("x"));
    first.launch(single("nothing"));
    assertThat(gpu.timeline().toString().lines())
        .satisfiesExactly(
            head -> assertThat(head).contains("start us"),
            copy -> assertThat(copy).contains("|####").endsWith("first: upload in to x"),
            kernel -> assertThat(kernel).contains("#|").endsWith("first: kernel nothing"));
  }

  private static void refused(Runnable call, String cause) {
    assertThatThrownBy(call::run)
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining(cause);
  }

  private Launch bump() {
    return single("bump");
  }

  private Launch single(String kernel) {
    return gpu.compile(Kernels.class, kernel).grid(1);
  }
}
