package org.simt.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.simt.check.MarkedKernel.CLUSTER_SYNC;
import static org.simt.check.MarkedKernel.barriers;
import static org.simt.check.ProductFaultsTest.COMMIT;
import static org.simt.check.ProductFaultsTest.MULTIPLY;
import static org.simt.check.ProductFaultsTest.OPERANDS;
import static org.simt.check.ProductFaultsTest.USE;
import static org.simt.check.ProductFaultsTest.WAIT;

import org.junit.jupiter.api.Test;

/** What a bulk copy may still read or write until the wait that covers it. */
class BulkFaultsTest {
  private static final MarkedKernel ONE = new MarkedKernel(1, 1, 128);
  private static final MarkedKernel PAIRS = new MarkedKernel(2, 2, 128);
  private static final String READ = "ld.shared.u32 %v, [%mine];";
  private static final String FILL = "st.shared.u32 [%mine], %t;\n";
  private static final String PUBLISH = "fence.proxy.async; bar.sync 0;\n";
  private static final String LOAD = expect(512) + load("tile", "%in", 512);
  private static final String STORE =
      "@%first cp.async.bulk.global.shared::cta.bulk_group [%raw], [tile], 512;";
  private static final String GROUP = "cp.async.bulk.commit_group;\n";
  private static final String FINISH = "\n" + GROUP + "cp.async.bulk.wait_group.read 0;";
  private static final String SEND =
      FILL
          + "fence.proxy.async;"
          + barriers(1, 1)
          + expect(512)
          + "@%first cp.async.bulk.shared::cluster.shared::cta.mbarrier::complete_tx::bytes [%theirs+512], [tile], 512, [%full];";

  private static String expect(int bytes) {
    return "@%first mbarrier.arrive.expect_tx.shared.b64 _, [full], " + bytes + ";";
  }

  private static String load(String to, String from, int bytes) {
    return "@%%first cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes [%s], [%s], %d, [full];"
        .formatted(to, from, bytes);
  }

  @Test
  void aTileIsUsedOnlyAfterTheWaitOnItsMbarrier() {
    String started = barriers(1, 1) + LOAD + "\n";
    ONE.check(started + "WAIT(full, 0)" + READ);
    assertThat(ONE.check(started + READ + " // race\n WAIT(full, 0)"))
        .contains("reads offset", "an asynchronous copy to block (0,0,0) writes it", "mbarrier");
    ONE.check(started + "bar.sync 0;" + READ + " // race\n WAIT(full, 0)");
    ONE.check(started + "st.shared.u32 [%mine], %t; // race\n WAIT(full, 0)");
    ONE.check(started + "@!%low bra SKIP; WAIT(full, 0) SKIP:" + READ + " // race");
    ONE.check(started + "@!%low bra SKIP; WAIT(full, 0) SKIP: bar.sync 0;" + READ);
  }

  @Test
  void aTestThatFailsOrdersNothing() {
    ONE.check(
        barriers(2, 1)
            + LOAD
            + "mbarrier.test_wait.parity.shared.b64 %done, [full], 0;\n"
            + READ
            + " // race");
  }

  @Test
  void aWaitCoversOnlyTheBytesThatItsPhaseCounts() {
    String two = load("tile+512", "%in", 512) + load("tile", "%in", 512) + "\n WAIT(full, 0)";
    ONE.check(barriers(1, 1) + expect(1024) + two + READ);
    ONE.check(barriers(1, 1) + expect(512) + two + READ + " // race");
  }

  @Test
  void aWaitOnAnotherMbarrierCoversNothing() {
    String other = (expect(512) + load("tile+512", "%in", 512)).replace("full", "empty");
    ONE.check(
        barriers(1, 1) + LOAD + other + "\n WAIT(empty, 0)" + READ + " // race\n WAIT(full, 0)");
  }

  @Test
  void anMbarrierIsInitialisedBeforeOthersWaitOnIt() {
    ONE.check(
        "@%first mbarrier.init.shared.b64 [full], 1;" + LOAD + "\n WAIT(full, 0) // race\n" + READ);
  }

  /** Warp 0 feeds one stage to the second warpgroup, three times. */
  private static String pipeline(int releases, String copyMark, String consumer) {
    return OPERANDS
        + barriers(1, releases)
        + "mov.u32 %r7, 0; mov.u32 %r6, 0; setp.lt.u32 %p0, %t, 128; @!%p0 bra CONSUME; @!%first ret;\n"
        + "PRODUCE: xor.b32 %r6, %r6, 1; WAIT(empty, %r6) mad.wide.u32 %rd0, %r7, 2048, %in;\n"
        + (expect(2048) + load("tile", "%rd0", 2048) + copyMark + "\n")
        + "add.u32 %r7, %r7, 1; setp.lt.u32 %p1, %r7, 3; @%p1 bra PRODUCE; ret;\n"
        + "CONSUME: setp.eq.u32 %p2, %t, 128;\n"
        + consumer
        + "\n xor.b32 %r6, %r6, 1; add.u32 %r7, %r7, 1; setp.lt.u32 %p1, %r7, 3; @%p1 bra CONSUME;";
  }

  @Test
  void aStageIsRefilledOnlyAfterAllItsReadersHaveReleasedIt() {
    MarkedKernel kernel = new MarkedKernel(1, 1, 256);
    String release = "mbarrier.arrive.shared.b64 _, [empty];";
    kernel.check(pipeline(128, "", "WAIT(full, %r6)" + READ + release));
    kernel.check(pipeline(128, " // race", "WAIT(full, %r6)" + release + READ));
    kernel.check(
        pipeline(1, " // race", "WAIT(full, %r6) bar.sync 1, 128;" + READ + "@%p2 " + release));
    kernel.check(pipeline(1, "", "WAIT(full, %r6)" + READ + "bar.sync 1, 128; @%p2 " + release));
    kernel.check(pipeline(128, "", READ + " // race\n WAIT(full, %r6)" + release));
  }

  @Test
  void oneThreadMayReleaseAStageForItsWarpgroupAfterTheProductsWait() {
    MarkedKernel kernel = new MarkedKernel(1, 1, 256);
    String multiply = "WAIT(full, %r6)" + MULTIPLY + COMMIT;
    String release = "@%p2 mbarrier.arrive.shared.b64 _, [empty];";
    kernel.check(pipeline(1, "", multiply + WAIT + release) + USE);
    assertThat(
            kernel.check(
                pipeline(1, " // race", multiply + "bar.sync 1, 128;" + release + WAIT) + USE))
        .contains("wgmma.wait_group before its tiles are released");
    kernel.check(
        pipeline(1, "", MULTIPLY + " // race\n WAIT(full, %r6)" + COMMIT + WAIT + release) + USE);
  }

  @Test
  void aStoreReadsOnlyWhatIsOrderedAndFencedBeforeIt() {
    String end = "\n" + GROUP + "cp.async.bulk.wait_group 0;";
    ONE.check(FILL + PUBLISH + STORE + end);
    ONE.check(FILL + "fence.proxy.async;" + STORE + " // race" + end);
    ONE.check(FILL + "bar.sync 0;" + STORE + " // race" + end);
  }

  @Test
  void aStoresSourceIsOverwrittenOnlyAfterItsThreadHasWaited() {
    String stored = FILL + PUBLISH + STORE + "\n";
    String overwrite = "st.shared.u32 [%mine], 1000;";
    ONE.check(stored + GROUP + "cp.async.bulk.wait_group.read 0; bar.sync 0;" + overwrite);
    assertThat(ONE.check(stored + GROUP + "bar.sync 0;" + overwrite + " // race" + FINISH))
        .contains("cp.async.bulk.wait_group");
    ONE.check(
        stored + GROUP + "cp.async.bulk.wait_group.read 0;" + overwrite + " // race" + FINISH);
    ONE.check(
        stored
            + GROUP
            + "cp.async.bulk.wait_group.read 1; bar.sync 0;"
            + overwrite
            + " // race"
            + FINISH);
    ONE.check(
        stored + "cp.async.bulk.wait_group.read 0; bar.sync 0;" + overwrite + " // race" + FINISH);
  }

  @Test
  void aBlockStaysUntilItsCopiesHaveReadIt() {
    String stored = FILL + PUBLISH + STORE;
    assertThat(ONE.check(stored + " // out-of-bounds\n" + GROUP))
        .contains("may have exited", "wait_group.read");
    ONE.check(stored + " // out-of-bounds\n" + GROUP + "cp.async.bulk.wait_group.read 1;");
    ONE.check(stored + FINISH);
    PAIRS.check(SEND + " // out-of-bounds\n WAIT(full, 0)");
    PAIRS.check(SEND + "WAIT(full, 0)" + CLUSTER_SYNC);
  }

  @Test
  void whatAStoreWritesIsReadOnlyAfterAWaitForAllOfIt() {
    String stored = FILL + PUBLISH + STORE + GROUP;
    String read = "bar.sync 0; ld.global.u32 %v, [%raw+508];";
    ONE.check(stored + "cp.async.bulk.wait_group 0;" + read);
    ONE.check(stored + "cp.async.bulk.wait_group.read 0;" + read + " // race");
    ONE.check(stored + "ld.global.u32 %v, [%raw+512]; // uninitialized" + FINISH);
  }

  @Test
  void storesOfDifferentBytesToOnePlaceRaceAndReductionsDoNot() {
    MarkedKernel two = new MarkedKernel(2, 1, 128);
    String own = "mov.u32 %r1, %ctaid.x; st.shared.u32 [%mine], %r1;" + PUBLISH;
    two.check(own + STORE + " // race" + FINISH);
    two.check(FILL + PUBLISH + STORE + FINISH);
    two.check(
        own
            + "@%first cp.reduce.async.bulk.global.shared::cta.bulk_group.add.u32 [%in], [tile], 512;"
            + FINISH);
  }

  @Test
  void aCopyWritesItsOwnBytesAndReadsOnlyWhatWasWritten() {
    ONE.check(
        barriers(1, 1) + LOAD + "WAIT(full, 0) ld.shared.u32 %v, [%mine+512]; // uninitialized");
    ONE.check(
        barriers(1, 1)
            + expect(512)
            + load("tile", "%raw", 512)
            + " // uninitialized\n WAIT(full, 0)"
            + READ);
  }

  @Test
  void aMulticastIsAwaitedInEachBlockThatItReaches() {
    String start = barriers(1, 1) + expect(512) + "and.pred %p0, %first, %even;\n";
    String multicast =
        "@%p0 cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes.multicast::cluster [tile], [%in], 512, [full], 3;";
    PAIRS.check(start + multicast + "WAIT(full, 0)" + READ);
    PAIRS.check(start + multicast + " // out-of-bounds\n @!%even ret; WAIT(full, 0)" + READ);
    PAIRS.check(
        start + multicast + "\n" + CLUSTER_SYNC + "@!%even " + READ + " // race\n WAIT(full, 0)");
    PAIRS.check(
        start
            + multicast
            + "WAIT(full, 0)"
            + READ
            + "\n bar.sync 0;"
            + expect(512)
            + multicast.replace("%in", "%in+512")
            + " // race\n"
            + "@%even bra END; WAIT(full, 1) END:"
            + CLUSTER_SYNC);
  }

  @Test
  void aCopyToAnotherBlockKeepsItsSourceUntilTheReceiverHasWaited() {
    String sent = SEND + "\n WAIT(full, 0) ld.shared.u32 %v, [%mine+512];\n";
    PAIRS.check(sent + CLUSTER_SYNC + "st.shared.u32 [%mine], 1000;");
    PAIRS.check(sent + "st.shared.u32 [%mine], 1000; // race\n" + CLUSTER_SYNC);
  }
}
