package org.simt.runtime.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.simt.DeviceInts;
import org.simt.Gpu;
import org.simt.Launch;
import org.simt.config.GpuConfig;
import org.simt.diagnostic.KernelFaultException;
import org.simt.observe.BlockEvent;
import org.simt.observe.KernelObserver;
import org.simt.observe.MemoryEvent;
import org.simt.profile.Profile;

class ClusterTest {
  private static final int THREADS = 64;
  private static final String SYNC = "barrier.cluster.arrive; barrier.cluster.wait;";

  /** Sets %r1 to the rank, %r2 to the next one, and %r3 to the thread's word of the tile. */
  private static final String RING =
      """
      mov.u32 %r1, %cluster_ctarank; mov.u32 %r2, %cluster_nctarank; add.u32 %r3, %r1, 1;
      rem.u32 %r2, %r3, %r2; mov.u32 %r3, tile; mad.lo.u32 %r3, %t, 4, %r3;
      """;

  /** Blocks take tickets from each other, in an order that only time decides. */
  private static final String RACY =
      "st.shared.u32 [%r3], 0;"
          + SYNC
          + TinyKernel.loop(
              """
              ld.global.u32 %r4, [%mine]; and.b32 %r5, %r4, 3; mapa.shared::cluster.u32 %r6, %r3, %r5;
              atom.shared::cluster.add.u32 %r7, [%r6], %block; mad.lo.u32 %r4, %r4, 31, %r7;
              st.global.u32 [%mine], %r4;
              """)
          + SYNC;

  private record Outcome(int[] words, Profile profile) {}

  private static Outcome run(Gpu gpu, String body, int blocks, int size, boolean timed, int n) {
    Launch launch = TinyKernel.load(gpu, RING + body).grid(blocks).cluster(size).block(THREADS);
    DeviceInts words = gpu.copyOf(IntStream.range(0, blocks * THREADS).toArray());
    Profile profile =
        (timed ? launch : launch.functional()).launch(words, gpu.ints(words.length()), n);
    return new Outcome(words.toArray(), profile);
  }

  private static Outcome run(String body, int blocks, int size, boolean timed, int n) {
    try (Gpu gpu = Gpu.create(GpuConfig.h100().with("sm.count", 16))) {
      return run(gpu, body, blocks, size, timed, n);
    }
  }

  /** Both engines must leave each thread's word as a function of its index, over several waves. */
  private static void assertGives(String body, IntUnaryOperator expected) {
    int blocks = 160;
    for (boolean timed : new boolean[] {true, false}) {
      assertThat(run(body, blocks, 4, timed, 1).words())
          .as(timed ? "timed" : "functional")
          .isEqualTo(IntStream.range(0, blocks * THREADS).map(expected).toArray());
    }
  }

  /** The index of the same thread in the next block of a cluster of four. */
  private static int next(int thread) {
    return thread / THREADS % 4 == 3 ? thread - 3 * THREADS : thread + THREADS;
  }

  @Test
  void aBlockReadsItsNeighboursSharedMemory() {
    assertGives(
        "st.shared.u32 [%r3], %i;"
            + SYNC
            + "mapa.shared::cluster.u32 %r4, %r3, %r2; ld.shared::cluster.u32 %r5, [%r4];"
            + SYNC
            + "st.global.u32 [%mine], %r5;",
        ClusterTest::next);
  }

  @Test
  void theBarrierOrdersGlobalMemoryToo() {
    assertGives(
        "mad.wide.u32 %rd0, %i, 4, %b; st.global.u32 [%rd0], %i;"
            + SYNC
            + "sub.s32 %r4, %r2, %r1; mad.wide.s32 %rd0, %r4, 256, %rd0;"
            + "ld.global.u32 %r5, [%rd0]; st.global.u32 [%mine], %r5;",
        ClusterTest::next);
  }

  @Test
  void aGenericPointerMeansTheSameToEveryBlock() {
    assertGives(
        """
        st.shared.u32 [%r3], %i; cvt.u64.u32 %rd0, %r3; cvta.shared.u64 %rd1, %rd0;
        mad.lo.u32 %r4, %t, 4, %r3; st.shared.u64 [%r4+1024], %rd1;
        """
            + SYNC
            + "mapa.shared::cluster.u32 %r4, %r4, %r2; ld.shared::cluster.u64 %rd2, [%r4+1024];"
            + "ld.u32 %r5, [%rd2];"
            + SYNC
            + "st.global.u32 [%mine], %r5;",
        ClusterTest::next);
  }

  @Test
  void mappingAPointerToItsOwnBlockChangesNothing() {
    assertGives(
        """
        cvt.u64.u32 %rd0, %r3; cvta.shared.u64 %rd1, %rd0; mapa.u64 %rd2, %rd1, %r1;
        cvta.to.shared.u64 %rd3, %rd2; setp.eq.u64 %p0, %rd1, %rd2; setp.eq.and.u64 %p0, %rd0, %rd3, %p0;
        selp.u32 %r5, 1, 0, %p0; st.global.u32 [%mine], %r5;
        """,
        thread -> 1);
  }

  @Test
  void theBarrierWaitsForDivergedLanesAndNotForThoseThatExited() {
    assertGives(
        """
        and.b32 %r4, %t, 3; setp.eq.u32 %p0, %r4, 3; @%p0 ret;
        setp.eq.u32 %p1, %r4, 1; @%p1 bra ODD;
        st.shared.u32 [%r3], %i; barrier.cluster.arrive; barrier.cluster.wait; bra READ;
        ODD: nanosleep.u32 500; st.shared.u32 [%r3], %i; barrier.cluster.arrive; barrier.cluster.wait;
        READ: mapa.shared::cluster.u32 %r4, %r3, %r2; ld.shared::cluster.u32 %r5, [%r4];
        """
            + SYNC
            + "st.global.u32 [%mine], %r5;",
        thread -> thread % 4 == 3 ? thread : next(thread));
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 7})
  void anyNumberOfHostThreadsGivesARacyClusterTheSameBitsAndCycles(int threads) {
    Outcome[] outcomes = new Outcome[2];
    for (int i = 0; i < 2; i++) {
      try (Gpu gpu = Gpu.create(GpuConfig.h100())) {
        gpu.setHostThreads(i == 0 ? 1 : threads);
        outcomes[i] = run(gpu, RACY, 1200, 4, true, 6);
      }
    }

    assertThat(outcomes[1].words()).isEqualTo(outcomes[0].words());
    assertThat(outcomes[1].profile().cycles()).isEqualTo(outcomes[0].profile().cycles());
    assertThat(outcomes[1].profile().rawCounters()).isEqualTo(outcomes[0].profile().rawCounters());
  }

  @Test
  void anObserverHearsWhoseSharedMemoryIsWritten() {
    String body =
        """
        setp.ne.u32 %p0, %i, 0; @%p0 bra END; mapa.shared::cluster.u32 %r4, %r3, 3;
        st.shared::cluster.u32 [%r4], 1;
        cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes.multicast::cluster [tile], [%a], 16, [tile+16], 6;
        END:
        """;
    List<Integer> ranks = new ArrayList<>();
    KernelObserver observer =
        new KernelObserver() {
          @Override
          public void accessed(MemoryEvent access) {
            if (access.space() == MemoryEvent.Space.SHARED) {
              ranks.add(access.ownerRank());
            }
          }
        };
    try (Gpu gpu = Gpu.create(GpuConfig.h100())) {
      Launch launch = TinyKernel.load(gpu, RING + body + SYNC).grid(4).cluster(4).block(1);
      launch.observe(observer).launch(gpu.ints(4), gpu.ints(4), 0);
    }
    assertThat(ranks).containsExactly(3, 1, 2);
  }

  @Test
  void warpsThatHandOverThroughMbarriersLetNoOtherBlockInWhenNothingIsTimed() {
    String body =
        "setp.lt.u32 %p0, %t, 32; selp.u32 %r4, 0, 8, %p0; mov.u32 %r5, tile; add.u32 %r4, %r4, %r5;"
            + "mbarrier.init.shared.b64 [%r4], 32; bar.sync 0; xor.b32 %r5, %r4, 8;"
            + "@%p0 mbarrier.arrive.shared.b64 _, [%r4];"
            + TinyKernel.loop(
                "and.b32 %r6, %r15, 1; POLL: mbarrier.try_wait.parity.shared.b64 %p1, [%r4], %r6;"
                    + "@!%p1 bra POLL; mbarrier.arrive.shared.b64 _, [%r5];");
    StringBuilder events = new StringBuilder();
    KernelObserver observer =
        new KernelObserver() {
          @Override
          public void blockStarted(BlockEvent block) {
            events.append('(');
          }

          @Override
          public void blockEnded(BlockEvent block) {
            events.append(')');
          }
        };
    try (Gpu gpu = Gpu.create(GpuConfig.tiny())) {
      Launch launch = TinyKernel.load(gpu, body).grid(4).block(THREADS).functional();
      launch.observe(observer).launch(gpu.ints(4), gpu.ints(4), 10);
    }
    assertThat(events).hasToString("()()()()");
  }

  @Test
  void anotherBlocksMemoryIsAbout200CyclesAway() {
    String chase =
        "st.shared.u32 [%r3], 0;"
            + SYNC
            + "mapa.shared::cluster.u32 %r4, %r3, %r2;"
            + TinyKernel.loop("ld.shared::cluster.u32 %r5, [%r4]; add.u32 %r4, %r4, %r5;")
            + SYNC
            + "st.global.u32 [%mine], %r4;";

    long longer = run(chase, 2, 2, true, 110).profile().cycles();

    assertThat((longer - run(chase, 2, 2, true, 10).profile().cycles()) / 100)
        .isBetween(200L, 250L);
  }

  @Test
  void aFenceThatOtherSmsHeedTakesARoundOfL2EvenWithNoStores() {
    String fences = TinyKernel.loop("fence.acq_rel.gpu;");

    long longer = run(fences, 1, 1, true, 110).profile().cycles();

    assertThat((longer - run(fences, 1, 1, true, 10).profile().cycles()) / 100)
        .isBetween(660L, 720L);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          mapa.shared::cluster.u32 %r4, %r3, 5; st.shared::cluster.u32 [%r4], 1; | rank 5, but its cluster has 2 blocks
          mapa.shared::cluster.u32 %r4, %r3, %r2; st.shared.u32 [%r4], 1; | takes .shared::cluster
          mapa.shared::cluster.u32 %r4, %r3, %r2; st.shared::cluster.u32 [%r4+4096], 1; | shared memory
          cvta.shared.u64 %rd0, tile; mapa.u64 %rd0, %rd0, %r2; mbarrier.init.b64 [%rd0], 1; | another block's mbarrier
          barrier.cluster.wait; | without having arrived
          barrier.cluster.arrive.relaxed; barrier.cluster.arrive.relaxed; | twice
          setp.lt.u32 %p0, %i, 32; @%p0 bar.sync 1; barrier.cluster.arrive; barrier.cluster.wait; | for the cluster's barrier
          """)
  void aMistakeIsAFindingWithItsLine(String body, String message) {
    for (boolean timed : new boolean[] {true, false}) {
      assertThatThrownBy(() -> run(body, 2, 2, timed, 0))
          .isInstanceOf(KernelFaultException.class)
          .hasMessageContaining(message)
          .hasMessageContaining(":16");
    }
  }
}
