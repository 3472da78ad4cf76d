package org.simt.check;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.simt.DeviceInts;
import org.simt.Gpu;
import org.simt.Launch;
import org.simt.config.GpuConfig;
import org.simt.diagnostic.Finding;
import org.simt.runtime.engine.TinyKernel;

/** What a finding says, and what the checker remembers from one launch to the next. */
class CheckerTest {
  private final Gpu gpu = Gpu.create(GpuConfig.preset("tiny"));
  private final DeviceInts a = gpu.copyOf(new int[64]).named("a");
  private final DeviceInts b = gpu.ints(64).named("b");

  @AfterEach
  void close() {
    gpu.close();
  }

  private Launch launch(String body, int threads) {
    return TinyKernel.load(gpu, body).grid(1).block(threads).functional();
  }

  private List<Finding> check(String body, int threads) {
    return launch(body, threads).checked().launch(a, b, 3).findings();
  }

  @Test
  void anOverrunIsReportedOnceWithItsBufferDistanceThreadAndCount() {
    assertThat(check(TinyKernel.loop("st.global.u32 [%mine+264], %t;"), 5))
        .singleElement()
        .hasToString(
            "kernel.ptx:14: out-of-bounds: block (0,0,0) thread (0,0,0) writes 4 bytes, starting 8"
                + " bytes past the end of a (256 bytes); check the index against the size"
                + " (15 times)");
  }

  @Test
  void aRaceNamesBothThreadsBothLinesAndTheNarrowestBarrierThatMendsIt() {
    String body =
        """
        st.global.u32 [%mine], %t;
        xor.b32 %r1, %t, PARTNER; mad.wide.u32 %rd0, %r1, 4, %a; ld.global.u32 %r2, [%rd0];
        """;
    assertThat(check(body.replace("PARTNER", "1"), 2))
        .singleElement()
        .extracting(Finding::message)
        .asString()
        .contains("thread (0,0,0) reads offset 4 of a at kernel.ptx:15")
        .contains("thread (1,0,0) writes it at kernel.ptx:14", "__syncwarp()");
    assertThat(check(body.replace("PARTNER", "32"), 64))
        .singleElement()
        .extracting(Finding::message)
        .asString()
        .contains("__syncthreads()");
  }

  @Test
  void theRemedyIsForTheThreadsThatAreFurthestApart() {
    assertThat(check("ld.global.u32 %r1, [%a]; add.u32 %r1, %r1, 1; st.global.u32 [%a], %r1;", 64))
        .singleElement()
        .extracting(Finding::message)
        .asString()
        .endsWith("use an atomic; else put __syncthreads() between them");
  }

  @Test
  void threadsThatInitialiseAnMbarrierRaceOnlyIfTheirCountsDiffer() {
    String body =
        """
        .shared .b64 gate;
        st.global.u32 [%mine], VALUE; add.u32 %r1, %t, 1; mbarrier.init.shared.b64 [gate], COUNT;
        """;
    assertThat(check(body.replace("VALUE", "%t").replace("COUNT", "64"), 64)).isEmpty();
    assertThat(check(body.replace("VALUE", "5").replace("COUNT", "%r1"), 64))
        .map(Finding::kind)
        .containsExactly(Finding.Kind.RACE);
  }

  @Test
  void threadsThatInvalidateAnMbarrierDoNotRace() {
    String body = ".shared .b64 gate; st.global.u32 [%mine], %t; mbarrier.inval.shared.b64 [gate];";
    assertThat(check(body, 64)).isEmpty();
  }

  @Test
  void anMbarrierInGlobalMemoryIsOneFindingAndNoStore() {
    assertThat(check("st.global.u32 [%mine], %t; mbarrier.init.b64 [%a], 1;", 32))
        .singleElement()
        .asString()
        .endsWith("uses an mbarrier outside shared memory (32 times)");
  }

  @Test
  void theEndOfALaunchOrdersItBeforeTheNext() {
    assertThat(check("st.global.u32 [%mine], %t;", 64)).isEmpty();
    assertThat(check("ld.global.u32 %r1, [%a+252];", 64)).isEmpty();
  }

  @Test
  void aBufferIsUnwrittenUntilTheHostOrAKernelWritesIt() {
    String readsThree =
        "ld.global.u32 %r1, [%b];\n ld.global.u32 %r2, [%b+4];\n ld.global.u32 %r3, [%b+8];";
    assertThat(check(readsThree, 1))
        .map(Finding::kind)
        .hasSize(3)
        .containsOnly(Finding.Kind.UNINITIALIZED);

    b.slice(0, 1).copyFrom(new int[] {1});
    check("st.global.u8 [%b+7], 1;", 1);
    assertThat(check(readsThree, 1)).map(found -> found.location().line()).containsExactly(16);

    launch("st.global.u32 [%b+8], 1;", 1).launch(a, b, 0);
    assertThat(check(readsThree, 1)).isEmpty();
  }

  @Test
  void aPointerKeptPastItsBuffersFreeIsAUseAfterFree() {
    check("st.global.u64 [%a], %b;", 1);
    b.free();
    String body = "ld.global.u64 %rd0, [%a]; ld.global.u32 %r1, [%rd0+4];";
    assertThat(launch(body, 1).checked().launch(a, a, 0).findings())
        .singleElement()
        .extracting(Finding::message)
        .asString()
        .contains("offset 4 of b", "which has been freed");
  }
}
