package org.simt.check;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** What a {@code wgmma} still uses until the wait for its group. */
class ProductFaultsTest {
  /** Descriptors of A and B, which lie in the first 2 KiB of the tile, and cleared registers. */
  static final String OPERANDS =
      """
      mov.u32 %r1, tile; shr.u32 %r1, %r1, 4; cvt.u64.u32 %a, %r1;
      or.b64 %a, %a, 0x0000000800400000; mov.b64 %b, %a;
      mov.f32 %f0, 0.0; mov.f32 %f1, 0.0; mov.f32 %f2, 0.0; mov.f32 %f3, 0.0;
      mov.f32 %f4, 0.0; mov.f32 %f5, 0.0; mov.f32 %f6, 0.0; mov.f32 %f7, 0.0;
      """;

  static final String MULTIPLY = product(8, "%f0, %f1, %f2, %f3");
  static final String COMMIT = "wgmma.commit_group.sync.aligned;\n";
  static final String WAIT = "wgmma.wait_group.sync.aligned 0;\n";
  static final String USE = "cvt.rzi.u32.f32 %v, %f1;";

  private static final MarkedKernel ONE = new MarkedKernel(1, 1, 128);
  private static final String FILL =
      "mov.u32 %r2, tile; mad.lo.u32 %r2, %t, 16, %r2; st.shared.v4.u32 [%r2], {%t, %t, %t, %t};\n";
  private static final String PUBLISH = "fence.proxy.async; bar.sync 0;\n";
  private static final String READY = OPERANDS + FILL + PUBLISH;
  private static final String OTHER = product(8, "%f4, %f5, %f6, %f7");
  private static final String ALL_BUT_ONE = "wgmma.wait_group.sync.aligned 1;\n";

  private static String product(int columns, String sums) {
    return "wgmma.fence.sync.aligned; wgmma.mma_async.sync.aligned.m64n%dk16.f32.f16.f16 {%s}, %%a, %%b, 1, 1, 1, 0, 0;"
        .formatted(columns, sums);
  }

  @Test
  void anAccumulatorIsReadOnlyAfterTheWaitThatCoversItsGroup() {
    String started = READY + MULTIPLY + "\n";
    ONE.check(started + COMMIT + WAIT + USE);
    assertThat(ONE.check(started + COMMIT + USE + " // race\n" + WAIT))
        .contains("reads an accumulator of the wgmma at", "wgmma.wait_group");
    ONE.check(started + COMMIT + ALL_BUT_ONE + USE + " // race\n" + WAIT);
    ONE.check(started + WAIT + USE + " // race\n" + COMMIT + WAIT);
    ONE.check(started + COMMIT + OTHER + COMMIT + ALL_BUT_ONE + USE + WAIT);
    ONE.check(started + COMMIT + MULTIPLY + COMMIT + ALL_BUT_ONE + USE + " // race\n" + WAIT);
  }

  @Test
  void onlyAProductOfTheSameShapeMayAddToAnAccumulatorInFlight() {
    String wider = product(16, "%f0, %f1, %f2, %f3, %f4, %f5, %f6, %f7");
    ONE.check(READY + MULTIPLY + MULTIPLY + COMMIT + WAIT + USE);
    ONE.check(READY + MULTIPLY + "\n" + wider + " // race\n" + COMMIT + WAIT + USE);
    ONE.check(
        READY
            + MULTIPLY
            + COMMIT
            + "add.f32 %f1, %f1, %f1; // race\n"
            + MULTIPLY
            + COMMIT
            + WAIT
            + USE);
  }

  @Test
  void aMoveOfAnAccumulatorIsInFlightToo() {
    String moved = READY + MULTIPLY + COMMIT + "mov.f32 %f9, %f1;\n";
    ONE.check(moved + WAIT + "cvt.rzi.u32.f32 %v, %f9;");
    ONE.check(moved + "cvt.rzi.u32.f32 %v, %f9; // race\n" + WAIT);
  }

  @Test
  void theRegistersOfAAreWrittenOnlyAfterTheWait() {
    String loop =
        """
        mov.u32 %r7, 0; ld.global.u32 %r3, [%in+12];
        NEXT: .pragma "nounroll"; add.u32 %r4, %r7, %t; MARK
        wgmma.fence.sync.aligned;
        wgmma.mma_async.sync.aligned.m64n8k16.f32.f16.f16 {%f0, %f1, %f2, %f3}, {%r4, %t, %r3, %r1}, %b, 1, 1, 1, 0;
        wgmma.commit_group.sync.aligned; wgmma.wait_group.sync.aligned PENDING;
        add.u32 %r7, %r7, 1; setp.lt.u32 %p0, %r7, %r3; @%p0 bra NEXT;
        """;
    ONE.check(READY + loop.replace("PENDING", "0").replace("MARK", "") + USE);
    ONE.check(READY + loop.replace("PENDING", "1").replace("MARK", "// race") + WAIT + USE);
  }

  @Test
  void aTileIsOverwrittenOnlyAfterTheWait() {
    String started = READY + MULTIPLY + COMMIT;
    String overwrite = "st.shared.u32 [%mine], 1000;";
    ONE.check(started + WAIT + overwrite + USE);
    assertThat(ONE.check(started + "bar.sync 0;" + overwrite + " // race\n" + WAIT + USE))
        .contains("a wgmma of block (0,0,0) reads it");
  }

  @Test
  void oneWarpgroupsWaitSaysNothingOfAnothers() {
    MarkedKernel two = new MarkedKernel(1, 1, 256);
    String done = READY + MULTIPLY + COMMIT + WAIT;
    two.check(done + "@%first st.shared.u32 [tile], 1000; // race\n" + USE);
    two.check(done + "bar.sync 0; @%first st.shared.u32 [tile], 1000;" + USE);
  }

  @Test
  void aStoreReachesAProductOnlyThroughAProxyFence() {
    String rest = "\n" + COMMIT + WAIT + USE;
    assertThat(ONE.check(OPERANDS + FILL + "bar.sync 0;" + MULTIPLY + " // race" + rest))
        .contains("no proxy fence");
    ONE.check(
        OPERANDS + "fence.proxy.async;" + FILL + "bar.sync 0;" + MULTIPLY + " // race" + rest);
    ONE.check(OPERANDS + FILL + "bar.sync 0; fence.proxy.async;" + MULTIPLY + rest);
    ONE.check(OPERANDS + MULTIPLY + " // uninitialized" + rest);
  }

  @Test
  void aProductReadsOnlyWhatIsOrderedBeforeIt() {
    ONE.check(
        OPERANDS + FILL + "fence.proxy.async;" + MULTIPLY + " // race\n" + COMMIT + WAIT + USE);
    String copy =
        "mov.u32 %r2, tile; mad.lo.u32 %r2, %t, 16, %r2; cp.async.cg.shared.global [%r2], [%in], 16;\n";
    ONE.check(OPERANDS + copy + PUBLISH + MULTIPLY + " // race\n" + COMMIT + WAIT + USE);
    ONE.check(OPERANDS + copy + "cp.async.wait_all; bar.sync 0;" + MULTIPLY + COMMIT + WAIT + USE);
  }
}
