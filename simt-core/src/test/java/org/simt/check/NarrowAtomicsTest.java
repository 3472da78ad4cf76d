package org.simt.check;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.simt.DeviceBytes;
import org.simt.Gpu;
import org.simt.Launch;
import org.simt.Stream;
import org.simt.config.GpuConfig;
import org.simt.diagnostic.Finding;
import org.simt.runtime.engine.TinyKernel;

/** libcu++ does an atomic on a byte with accesses to the aligned word or half around it. */
class NarrowAtomicsTest {
  /** Points {@code %rd1} at the word around {@code %rd0}, with its byte's shift and mask. */
  private static final String WIDEN =
      """
      and.b64 %rd1, %rd0, -4; cvt.u32.u64 %r1, %rd0; shl.b32 %r1, %r1, 3; and.b32 %r1, %r1, 24;
      shl.b32 %r2, 255, %r1; not.b32 %r3, %r2; shl.b32 %r4, 1, %r1;
      """;

  private static final String FETCH_ADD =
      WIDEN
          + """
          ld.relaxed.gpu.b32 %r5, [%rd1];
          RETRY: add.u32 %r6, %r5, %r4; and.b32 %r6, %r6, %r2; and.b32 %r7, %r5, %r3;
          or.b32 %r6, %r6, %r7; atom.cas.acquire.gpu.b32 %r8, [%rd1], %r5, %r6;
          setp.ne.u32 %p0, %r8, %r5; mov.b32 %r5, %r8; @%p0 bra RETRY;
          """;

  private static final String EVERY_BYTE =
      "rem.u32 %r0, %t, %n; cvt.u64.u32 %rd0, %r0; add.u64 %rd0, %rd0, %a;";

  private final Gpu gpu = Gpu.create(GpuConfig.tiny());
  private final DeviceBytes bins = gpu.copyOf(new byte[5]).named("bins");

  @AfterEach
  void close() {
    gpu.close();
  }

  private Launch launch(String body, int threads) {
    return TinyKernel.load(gpu, body).grid(1).block(threads);
  }

  private List<Finding> check(String body, int threads) {
    return launch(body, threads).checked().launch(bins, bins, 5).findings();
  }

  @Test
  void theLastByteOfABufferCanBeCountedIn() {
    Launch timed = launch(EVERY_BYTE + FETCH_ADD, 10);
    for (Launch each :
        List.of(timed, timed.functional(), timed.checked(), timed.functional().checked())) {
      assertThat(each.launch(bins, bins, 5).findings()).isEmpty();
    }
    assertThat(bins.toArray()).containsExactly(8, 8, 8, 8, 8);
  }

  @Test
  void soCanTheLastByteOfSharedMemory() {
    String body =
        """
        .shared .align 4 .b8 counts[5]; st.shared.u8 [counts+4], 0; bar.sync 0;
        cvta.shared.u64 %rd0, counts; add.u64 %rd0, %rd0, 4;
        """
            + FETCH_ADD
            + "bar.sync 0; ld.shared.u8 %r9, [counts+4]; st.global.u8 [%a], %r9;";
    assertThat(check(body, 7)).isEmpty();
    assertThat(bins.toArray()).startsWith(7);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ld.acquire.gpu.b16 %r1, [%a+4];",
        "atom.and.b32 %r1, [%a+4], 0xffffff0f;",
        "red.global.or.b32 [%a+4], 0x80;",
        "red.xor.b32 [%a+4], 1;"
      })
  void anAtomicMayReachOverTheEndIfItChangesNothingThere(String body) {
    assertThat(check(body, 3)).isEmpty();
    assertThat(launch(body, 3).launch(bins, bins, 5).isPartial()).isFalse();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ld.u32 %r1, [%a+4];",
        "ld.volatile.u16 %r1, [%a+4];",
        "ld.relaxed.gpu.b16 %r1, [%a+6];",
        "ld.relaxed.gpu.b64 %rd1, [%a];",
        "st.relaxed.gpu.b16 [%a+4], 0;",
        "red.add.u32 [%a+4], 1;",
        "atom.exch.b32 %r1, [%a+4], 0;",
        "red.and.b32 [%a+4], 0xff;",
        "red.or.b32 [%a+4], 0x100;",
        "atom.cas.b32 %r1, [%a+4], 0, 0x1000001;",
        "add.u64 %rd0, %a, 5;" + FETCH_ADD
      })
  void anyOtherAccessKeepsItsExactBounds(String body) {
    assertThat(check(body, 1)).map(Finding::kind).containsExactly(Finding.Kind.OUT_OF_BOUNDS);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 32})
  void aPlainAccessRacesOnlyWithTheBytesThatAnAtomicChanges(int plainThread) {
    String body =
        "setp.eq.u32 %p1, %t, "
            + plainThread
            + "; @%p1 PLAIN; setp.ne.u32 %p1, %t, 16; @%p1 ret; add.u64 %rd0, %a, 1;"
            + FETCH_ADD;
    assertThat(check(body.replace("PLAIN", "st.u8 [%a], 9"), 33)).isEmpty();
    assertThat(check(body.replace("PLAIN", "st.u16 [%a+2], 9"), 33)).isEmpty();
    assertThat(check(body.replace("PLAIN", "ld.u8 %r9, [%a+2]"), 33)).isEmpty();
    for (String plain : List.of("st.u8 [%a+1], 9", "ld.u8 %r9, [%a+1]", "st.u32 [%a], 9")) {
      assertThat(check(body.replace("PLAIN", plain), 33))
          .map(Finding::kind)
          .as(plain)
          .contains(Finding.Kind.RACE);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "@%p0 st.u8 [%a+1], 1; @%p1 ld.relaxed.gpu.b32 %r1, [%a];",
        "@%p0 ld.acquire.gpu.b32 %r1, [%a]; @%p1 st.u16 [%a], 1;",
        "@%p0 st.u8 [%a+2], 1; @%p1 red.or.b32 [%a], 1;",
        "@%p0 ld.u8 %r1, [%a]; @%p1 atom.cas.b32 %r2, [%a], 0, 0;",
        "@%p0 st.u8 [%a+4], 1; shl.b32 %r1, 1, %r0; red.cta.or.b32 [%a], %r1;"
      })
  void anAtomicWhoseAddressWasNotRoundedRacesOnItsWholeWord(String accesses) {
    String body =
        "and.b64 %rd1, %b, -4; mov.u32 %r0, %ctaid.x; shl.b32 %r0, %r0, 3;"
            + " setp.eq.u32 %p0, %r0, 0; not.pred %p1, %p0; "
            + accesses;
    Launch twoBlocks = TinyKernel.load(gpu, body).grid(2).block(1).checked();
    assertThat(twoBlocks.launch(bins, bins, 5).findings())
        .map(Finding::kind)
        .containsExactly(Finding.Kind.RACE);
  }

  @Test
  void anAddressMayBeRoundedByTakingItsLowBitsOff() {
    String body =
        """
        setp.eq.u32 %p0, %t, 0; @%p0 st.u8 [%a], 1; add.u64 %rd0, %a, 1;
        and.b64 %rd1, %rd0, 3; sub.u64 %rd1, %rd0, %rd1; red.or.b32 [%rd1], 0x100;
        """;
    assertThat(check(body, 33)).isEmpty();
  }

  @Test
  void aCopyToTheNextSliceIsNoRace() {
    DeviceBytes both = gpu.copyOf(new byte[8]);
    DeviceBytes host = gpu.pinned().copyOf(new byte[3]);
    Launch count = launch(EVERY_BYTE + FETCH_ADD, 10).checked();
    Stream kernels = gpu.newStream("kernels");
    Stream copies = gpu.newStream("copies");

    copies.copy(host, both.slice(5, 3));
    assertThat(kernels.launch(count, both.slice(0, 5), bins, 5).profile().findings()).isEmpty();

    copies.copy(host, both.slice(4, 3));
    assertThat(kernels.launch(count, both.slice(0, 5), bins, 5).profile().findings())
        .map(Finding::kind)
        .containsExactly(Finding.Kind.RACE);
  }
}
