package org.simt.runtime.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.simt.Operation.Kind.HOST_FAULTS;
import static org.simt.Operation.Kind.PEER_COPY;
import static org.simt.Operation.Kind.PREFETCH;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.simt.DeviceInts;
import org.simt.Gpu;
import org.simt.Launch;
import org.simt.Machine;
import org.simt.QueuedLaunch;
import org.simt.Stream;
import org.simt.Timeline;
import org.simt.config.GpuConfig;
import org.simt.diagnostic.KernelFaultException;
import org.simt.profile.Profile;

/** Unified memory, pinned memory and the memory of peers. */
final class FarMemoryTest {
  private static final int PAGES = 8;
  private static final int PAGE_BYTES = 1 << 16;
  private static final int PAGE_INTS = PAGE_BYTES / Integer.BYTES;
  private static final int MIB = 1 << 20;

  @Test
  void aPageFaultsOnceEachTimeThatItChangesHands() {
    try (Gpu gpu = Gpu.create(GpuConfig.tiny())) {
      DeviceInts data = gpu.unified().copyOf(new int[PAGES * PAGE_INTS]);
      Profile cold = touchEachPage(gpu, data);
      assertThat(cold.pageFaults()).isEqualTo(PAGES);
      assertThat(cold.migratedBytes()).isEqualTo(data.sizeBytes());
      assertThat(cold.seconds()).isGreaterThan(1e-6 * (45 + PAGES * 6));
      assertThat(touchEachPage(gpu, data).pageFaults()).isZero();

      assertThat(data.get(PAGE_INTS)).isEqualTo(2);
      assertThat(gpu.timeline().only(HOST_FAULTS).bytes()).isEqualTo(PAGE_BYTES);
      assertThat(touchEachPage(gpu, data).pageFaults()).isOne();
      assertThat(gpu.timeline().pageFaults()).isEqualTo(PAGES + 2);
    }
  }

  @Test
  void aPageThatNobodyHasTouchedFaultsButDoesNotTravel() {
    try (Gpu gpu = Gpu.create(GpuConfig.tiny())) {
      Profile profile = touchEachPage(gpu, gpu.unified().ints(PAGES * PAGE_INTS));
      assertThat(profile.pageFaults()).isEqualTo(PAGES);
      assertThat(profile.migratedBytes()).isZero();
    }
  }

  @Test
  void aKernelDoesNotEndBeforeThePagesThatItStoresToArrive() {
    try (Gpu gpu = Gpu.create(GpuConfig.tiny())) {
      Profile profile =
          gpu.compile(Kernels.class, "raiseFlag").grid(1).launch(gpu.unified().ints(1));
      assertThat(profile.seconds()).isGreaterThan(45e-6);
    }
  }

  @Test
  void prefetchesAvoidTheFaultsOfBothSides() {
    try (Gpu gpu = Gpu.create(GpuConfig.tiny())) {
      DeviceInts data = gpu.unified().copyOf(new int[PAGES * PAGE_INTS]);
      Stream stream = gpu.newStream();
      stream.prefetch(data);
      assertThat(touchEachPage(gpu, data).seconds()).isLessThan(5e-6);
      stream.prefetchToHost(data);
      assertThat(data.get(0)).isOne();
      assertThat(gpu.timeline().pageFaults()).isZero();
      assertThat(gpu.timeline().only(PREFETCH).bytes()).isEqualTo(2 * data.sizeBytes());
    }
  }

  @Test
  void aKernelReachesPinnedMemoryOverTheLink() {
    try (Gpu gpu = Gpu.create(GpuConfig.tiny())) {
      Profile near = touchEachPage(gpu, gpu.ints(PAGES * PAGE_INTS));
      Profile far = touchEachPage(gpu, gpu.pinned().ints(PAGES * PAGE_INTS));
      assertThat(near.remoteBytes()).isZero();
      assertThat(far.remoteBytes()).isEqualTo(2 * PAGES * 32);
      assertThat(near.dramBytesRead()).isPositive();
      assertThat(far.dramBytesRead()).isZero();
      assertThat(far.l2Sectors()).isZero();
      assertThat(far.cycles()).isGreaterThan(near.cycles() + 1000);
    }
  }

  @Test
  void anIntegratedGpuUsesPinnedAndUnifiedMemoryAsItsOwn() {
    try (Gpu gpu = Gpu.create(GpuConfig.orin())) {
      long free = gpu.availableBytes();
      DeviceInts pinned = gpu.pinned().copyOf(new int[PAGES * PAGE_INTS]);
      DeviceInts unified = gpu.unified().copyOf(new int[PAGES * PAGE_INTS]);
      assertThat(gpu.availableBytes()).isEqualTo(free - 2 * pinned.sizeBytes());
      assertThat(touchEachPage(gpu, pinned).remoteBytes()).isZero();
      assertThat(touchEachPage(gpu, unified).pageFaults()).isZero();
      assertThat(pinned.get(0) + unified.get(0)).isEqualTo(2);
      assertThat(gpu.timeline().bytes()).isZero();
    }
    assertThatThrownBy(() -> Machine.create(GpuConfig.orin(), 2)).hasMessageContaining("no peers");
  }

  @Test
  void peersCopyAtTheRateOfTheirLinkOrElseOfTheHosts() {
    assertThat(peerCopies(GpuConfig.tiny(), 1).seconds())
        .isCloseTo(1e-6 + 4 * MIB / 375e9, withinPercentage(1));
    assertThat(peerCopies(GpuConfig.tiny().with("peer.gbps", 0), 1).seconds())
        .isCloseTo(4 * MIB / 42.8e9, withinPercentage(3));
  }

  @Test
  void copiesFromTwoPeersShareTheLinkOfTheirTarget() {
    Timeline both = peerCopies(GpuConfig.tiny().with("host.submitUs", 0), 2);
    assertThat(both.operations())
        .hasSize(2)
        .allSatisfy(
            copy -> assertThat(copy.seconds()).isCloseTo(8 * MIB / 375e9, withinPercentage(6)));
  }

  @Test
  void aKernelOnOneGpuReleasesAKernelOnAnother() {
    try (Machine machine = Machine.create(GpuConfig.tiny(), 2)) {
      DeviceInts flag = machine.gpu(0).ints(1);
      QueuedLaunch waiting = queue(machine.gpu(0), "awaitFlag", flag);
      Gpu peer = machine.gpu(1);
      Stream stream = peer.newStream();
      stream.launch(peer.compile(Kernels.class, "compute").grid(1), 20_000, peer.floats(1));
      QueuedLaunch raising = stream.launch(peer.compile(Kernels.class, "raiseFlag").grid(1), flag);
      assertThat(waiting.profile().isPartial()).isFalse();
      assertThat(raising.profile().remoteBytes()).isEqualTo(32);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aFunctionalKernelWaitsForAKernelOnAnotherGpu(boolean functionalPeer) {
    try (Machine machine = Machine.create(GpuConfig.tiny(), 2)) {
      Gpu gpu = machine.gpu(0);
      Gpu peer = machine.gpu(1);
      DeviceInts flag = gpu.ints(1);
      Launch await = gpu.compile(Kernels.class, "awaitFlag").grid(3).functional();
      Launch raise = peer.compile(Kernels.class, "raiseFlag").grid(1);
      QueuedLaunch waiting = gpu.newStream().launch(await, flag);
      peer.newStream().launch(functionalPeer ? raise.functional() : raise, flag);
      assertThat(waiting.profile().isPartial()).isFalse();
    }
  }

  @Test
  void gpusThatWaitForEachOtherAreADeadlock() {
    try (Machine machine = Machine.create(GpuConfig.tiny(), 2)) {
      queue(machine.gpu(0), "awaitFlag", machine.gpu(1).ints(1));
      queue(machine.gpu(1), "awaitFlag", machine.gpu(0).ints(1));
      assertThatThrownBy(machine::synchronize)
          .isInstanceOf(KernelFaultException.class)
          .hasMessageContaining("deadlock");
    }
  }

  @Test
  void closingOneGpuLeavesTheArraysOfItsPeers() {
    try (Machine machine = Machine.create(GpuConfig.tiny(), 2)) {
      DeviceInts kept = machine.gpu(1).copyOf(new int[] {7});
      machine.gpu(0).close();
      assertThat(kept.get(0)).isEqualTo(7);
    }
  }

  private static Profile touchEachPage(Gpu gpu, DeviceInts data) {
    return gpu.compile(Kernels.class, "bump").grid(1).block(PAGES).launch(data, PAGE_INTS);
  }

  private static QueuedLaunch queue(Gpu gpu, String kernel, DeviceInts flag) {
    return gpu.newStream().launch(gpu.compile(Kernels.class, kernel).grid(1), flag);
  }

  private static Timeline peerCopies(GpuConfig config, int senders) {
    try (Machine machine = Machine.create(config, senders + 1)) {
      for (Gpu sender : machine.gpus().subList(1, senders + 1)) {
        sender.newStream().copy(sender.bytes(4 * MIB), machine.gpu(0).bytes(4 * MIB));
      }
      return machine.timeline().only(PEER_COPY);
    }
  }
}
