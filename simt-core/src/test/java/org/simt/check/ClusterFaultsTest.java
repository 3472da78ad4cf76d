package org.simt.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.simt.check.MarkedKernel.CLUSTER_SYNC;
import static org.simt.check.MarkedKernel.barriers;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What orders the blocks of a cluster, and what keeps one alive. */
class ClusterFaultsTest {
  private static final MarkedKernel PAIRS = new MarkedKernel(4, 2, 64);
  private static final String RELAXED = "barrier.cluster.arrive.relaxed; barrier.cluster.wait;";
  private static final String WRITE = "st.shared.u32 [%mine], %t;\n";
  private static final String BORROW = "@%even ld.shared::cluster.u32 %v, [%theirs];";
  private static final String SEND =
      "st.async.weak.shared::cluster.mbarrier::complete_tx::bytes.u32 [%theirs], %t, [%full];";
  private static final String EXPECT =
      "@%first mbarrier.arrive.expect_tx.shared.b64 _, [full], 256;\n";

  @Test
  void aBlockThatIsReadMustWaitForItsReaders() {
    String start = WRITE + CLUSTER_SYNC + BORROW;
    assertThat(PAIRS.check(start + " // out-of-bounds"))
        .contains("reads the shared memory of block (1,0,0), which may have exited");
    PAIRS.check(start + " // out-of-bounds\n barrier.cluster.arrive;");
    PAIRS.check(start + " // out-of-bounds\n @!%even ret;" + CLUSTER_SYNC);
    PAIRS.check(
        WRITE
            + CLUSTER_SYNC
            + "barrier.cluster.arrive;"
            + BORROW
            + " // out-of-bounds\n barrier.cluster.wait;");
    PAIRS.check(start + CLUSTER_SYNC);
    PAIRS.check(start + RELAXED);
    PAIRS.check(start + "barrier.cluster.arrive; @%low barrier.cluster.wait;");
  }

  @Test
  void aBlockMustBeKnownToHaveStarted() {
    String store = "@%even st.shared::cluster.u32 [%theirs], %t;";
    assertThat(PAIRS.check(store + " // out-of-bounds\n" + CLUSTER_SYNC))
        .contains("may not have started");
    PAIRS.check(
        "barrier.cluster.arrive;"
            + store
            + " // out-of-bounds\n barrier.cluster.wait;"
            + CLUSTER_SYNC);
    PAIRS.check(RELAXED + store + CLUSTER_SYNC);
    PAIRS.check(
        WRITE
            + "@%even red.shared::cluster.add.u32 [%theirs], 1; // out-of-bounds race\n"
            + CLUSTER_SYNC);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          barrier.cluster.arrive; barrier.cluster.wait;                                |
          fence.acq_rel.cluster; barrier.cluster.arrive.relaxed; barrier.cluster.wait; |
          fence.acq_rel.cta; barrier.cluster.arrive.relaxed; barrier.cluster.wait;     | // race
          barrier.cluster.arrive.relaxed; barrier.cluster.wait;                        | // race
          bar.sync 0;                                                                  | // race
          """)
  void onlyAReleaseToTheClusterOrdersAWriteWithAnotherBlocksRead(String between, String mark) {
    PAIRS.check(
        RELAXED + WRITE + between + BORROW + (mark == null ? "" : mark) + "\n" + CLUSTER_SYNC);
  }

  @Test
  void aBlocksOwnBarrierDoesNotKeepAnotherBlockFromOverwritingWhatItRead() {
    String read = WRITE + CLUSTER_SYNC + "ld.shared.u32 %v, [%mine];\n";
    String overwrite = "@%even st.shared::cluster.u32 [%theirs], 99;";
    assertThat(PAIRS.check(read + "bar.sync 0;" + overwrite + " // race\n" + CLUSTER_SYNC))
        .contains("in block (1,0,0)", "cluster.sync()");
    PAIRS.check(read + RELAXED + overwrite + CLUSTER_SYNC);
  }

  @Test
  void eachBlocksSharedMemoryIsWrittenOrNotOnItsOwn() {
    PAIRS.check("@%even " + WRITE + CLUSTER_SYNC + BORROW + " // uninitialized\n" + CLUSTER_SYNC);
    PAIRS.check(
        CLUSTER_SYNC
            + "st.shared::cluster.u32 [%theirs], %t;"
            + CLUSTER_SYNC
            + "ld.shared.u32 %v, [%mine];");
  }

  @Test
  void aWaitOnAnMbarrierOrdersARemoteArrivalAndOutlivesIt() {
    String send =
        barriers(64, 1)
            + "st.shared::cluster.u32 [%theirs], %t;\n"
            + "mbarrier.arrive.shared::cluster.b64 _, [%full];\n";
    String read = "ld.shared.u32 %v, [%mine];";
    PAIRS.check(send + "WAIT(full, 0)" + read);
    PAIRS.check(send + "bar.sync 0;" + read + " // race\n WAIT(full, 0)");
    PAIRS.check(
        barriers(64, 1)
            + "@%even mbarrier.arrive.shared::cluster.b64 _, [%full]; // out-of-bounds");
  }

  @Test
  void anAsynchronousStoreIsOrderedByItsMbarrierAlone() {
    String send = barriers(1, 1) + EXPECT + SEND;
    String read = "ld.shared.u32 %v, [%mine];";
    PAIRS.check(send + "WAIT(full, 0)" + read);
    assertThat(PAIRS.check(send + "\n" + CLUSTER_SYNC + read + " // race\n WAIT(full, 0)"))
        .contains("wait on the copy's mbarrier");
    PAIRS.check(send + " // out-of-bounds\n" + CLUSTER_SYNC);
  }

  @ParameterizedTest
  @CsvSource({
    "cta, 2, 2, // race",
    "cluster, 2, 2, ''",
    "cluster, 4, 2, // race",
    "cluster, 1, 1, ''",
    "cluster, 2, 1, // race",
    "gpu, 4, 2, ''"
  })
  void anAtomicHoldsWithinItsScope(String scope, int blocks, int cluster, String mark) {
    new MarkedKernel(blocks, cluster, 64)
        .check("red.relaxed." + scope + ".global.add.u32 [%in], 1; " + mark);
  }

  @ParameterizedTest
  @CsvSource({"cluster, 2, ''", "gpu, 2, ''", "cta, 2, // race", "cluster, 1, // race"})
  void aFenceBeforeAFlagReleasesGlobalMemoryWithinItsScope(String scope, int cluster, String mark) {
    new MarkedKernel(2, cluster, 1)
        .check(
            """
            mov.u32 %r1, %ctaid.x; setp.eq.u32 %p0, %r1, 0;
            @%p0 st.global.u32 [%in+4], 7;
            @%p0 fence.acq_rel.SCOPE; @%p0 st.relaxed.gpu.global.u32 [%in], 1; @%p0 ret;
            POLL: ld.acquire.gpu.global.u32 %r2, [%in]; setp.eq.u32 %p1, %r2, 0; @%p1 bra POLL;
            ld.global.u32 %v, [%in+4];"""
                    .replace("SCOPE", scope)
                + mark);
  }

  @Test
  void flagsInTwoBlocksSharedMemoryAreTwoFlags() {
    PAIRS.check(
        "@%first st.shared.u32 [full], 0;"
            + CLUSTER_SYNC
            + """
            st.shared::cluster.u32 [%theirs], %t; bar.sync 0;
            @%first st.release.cluster.shared::cluster.u32 [%full], 1;
            POLL: ld.acquire.cluster.shared.u32 %r1, [full]; setp.eq.u32 %p1, %r1, 0; @%p1 bra POLL;
            ld.shared.u32 %v, [%mine];
            """);
  }

  @Test
  void withoutClustersTheClustersBarrierIsTheBlocks() {
    String read = "xor.b32 %r1, %mine, 128; ld.shared.u32 %v, [%r1];";
    new MarkedKernel(2, 1, 64).check(WRITE + CLUSTER_SYNC + read);
    new MarkedKernel(2, 1, 64).check(WRITE + "@!%low ret;" + CLUSTER_SYNC + read);
    new MarkedKernel(2, 1, 64).check(WRITE + RELAXED + read + " // race");
  }
}
