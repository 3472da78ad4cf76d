package org.simt.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.simt.runtime.ProgramRig.FUNCTIONAL;
import static org.simt.runtime.ProgramRig.TIMED;
import static org.simt.runtime.ProgramRig.download;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.simt.config.GpuConfig;
import org.simt.diagnostic.Finding;
import org.simt.diagnostic.KernelFaultException;
import org.simt.profile.Profile;
import org.simt.runtime.ProgramRig.HostBytes;
import org.simt.runtime.launch.LaunchOptions;
import org.simt.runtime.launch.LaunchShape;

/** What a whole program's kernels may do a little out of bounds. */
final class StrayTest {
  private static final String SPACES =
      ".shared .align 16 .b8 s[20]; .const .align 4 .u32 c[2] = {1, 2};";
  private static final String ADD_TO_A =
      "ld.global.u32 %r3, [%ai]; st.global.u32 [%bi], %r3; add.u32 %r3, %r3, 7; st.global.u32 [%ai], %r3;";

  private final ProgramRig rig = new ProgramRig(GpuConfig.h100(), 1);

  static List<LaunchOptions> engines() {
    return List.of(TIMED, FUNCTIONAL, TIMED.asChecked(), FUNCTIONAL.asChecked());
  }

  @ParameterizedTest
  @MethodSource("engines")
  void strayBytesReadAsZeroAndThenKeepWhatIsWritten(LaunchOptions options) {
    Region before = rig.upload(1);
    Region x = rig.upload(5, 6);
    Region seen = rig.upload(9, 9, 9, 9);
    LaunchShape add = rig.kernel("", ADD_TO_A, 1, 4);
    for (long offset : new long[] {-128 << 10, 256, (64 << 10) - 8, 128 << 10}) {
      rig.run(add, options, x.address() + offset, seen.address());
      assertThat(download(seen)).containsOnly(0);
      rig.run(add, options, x.address() + offset, seen.address());
      assertThat(download(seen)).containsOnly(7);
    }
    Profile across = rig.run(add, options, x.address() - 4, seen.address());
    assertThat(download(seen)).containsExactly(0, 5, 6, 0);
    assertThat(download(x)).containsExactly(12, 13);
    assertThat(download(before)).containsExactly(1);
    assertReported(across, options);
  }

  @ParameterizedTest
  @MethodSource("engines")
  void aVectorThatRunsOverTheEndHasTheBytesBeforeIt(LaunchOptions options) {
    Region out = rig.upload(9, 9, 9, 9);
    String body =
        "ld.global.v4.u32 {%r3, %r4, %r5, %r6}, [%a]; st.global.v4.u32 [%b], {%r3, %r4, %r5, %r6};";
    Profile profile =
        rig.run(rig.kernel("", body, 1, 1), options, rig.upload(3).address(), out.address());
    assertThat(download(out)).containsExactly(3, 0, 0, 0);
    assertReported(profile, options);
  }

  @ParameterizedTest
  @MethodSource("engines")
  void sharedMemoryHasRoomBeforeItAndToTheEndOfItsUnit(LaunchOptions options) {
    String body =
        """
        mov.u32 %r3, s; mad.lo.u32 %r3, %i, 4, %r3;
        st.shared.u32 [%r3+-4], %i; atom.shared.add.u32 %r4, [%r3+-4], 10; bar.sync 0;
        ld.shared.u32 %r4, [%r3]; st.global.u32 [%ai], %r4;""";
    Region out = rig.upload(new int[8]);
    Profile profile = rig.run(rig.kernel(SPACES, body, 1, 8), options, out.address(), 0);
    assertThat(download(out)).containsExactly(11, 12, 13, 14, 15, 16, 17, 0);
    assertReported(profile, options);
  }

  @ParameterizedTest
  @MethodSource("engines")
  void eachThreadHasItsOwnWordsAroundItsLocalArray(LaunchOptions options) {
    String body =
        """
        .local .align 4 .u32 l[2];
        mov.u64 %rd0, l; mad.wide.u32 %rd0, %i, 4, %rd0; add.u32 %r3, %i, 1;
        st.local.u32 [%rd0+-4], %r3; ld.local.u32 %r4, [%rd0+-4];
        ld.local.u32 %r5, [%rd0+8]; add.u32 %r4, %r4, %r5; st.global.u32 [%ai], %r4;""";
    Region out = rig.upload(new int[5]);
    Profile profile = rig.run(rig.kernel("", body, 1, 5), options, out.address(), 0);
    assertThat(download(out)).containsExactly(1, 2, 3, 4, 5);
    assertReported(profile, options);
  }

  @ParameterizedTest
  @MethodSource("engines")
  void aGenericPointerMayStrayBelowItsWindow(LaunchOptions options) {
    String body =
        """
        .local .align 4 .u32 l[2];
        cvta.shared.u64 %rd0, s; cvta.local.u64 %rd1, l;
        mad.wide.u32 %rd0, %i, 4, %rd0; mad.wide.u32 %rd1, %i, 4, %rd1;
        ld.global.u32 %r3, [%ai]; setp.gt.u32 %p, %r3, 2;
        selp.b64 %rd2, %rd0, %rd1, %p; selp.b64 %rd3, %rd1, %rd0, %p;
        st.volatile.u32 [%rd2+-8], %r3; st.volatile.u32 [%rd3+-8], 9;
        ld.volatile.u32 %r4, [%rd2+-8]; add.u32 %r4, %r4, 10; st.global.u32 [%ai], %r4;""";
    Region out = rig.upload(1, 3, 2, 4);
    Profile profile = rig.run(rig.kernel(SPACES, body, 1, 4), options, out.address(), 0);
    assertThat(download(out)).containsExactly(11, 13, 12, 14);
    assertReported(profile, options);
  }

  @ParameterizedTest
  @MethodSource("engines")
  void theRestOfTheConstantBankReadsAsZero(LaunchOptions options) {
    String body =
        "mov.u64 %rd0, c; mad.wide.u32 %rd0, %i, 4, %rd0; ld.const.u32 %r3, [%rd0]; st.global.u32 [%ai], %r3;";
    Region out = rig.upload(9, 9, 9, 9);
    Profile profile = rig.run(rig.kernel(SPACES, body, 1, 4), options, out.address(), 0);
    assertThat(download(out)).containsExactly(1, 2, 0, 0);
    assertReported(profile, options);
  }

  @ParameterizedTest
  @MethodSource("engines")
  void aFixedAddressMayStrayToo(LaunchOptions options) {
    String body =
        """
        .local .align 4 .u32 l[2];
        st.local.u32 [l+8], 5; ld.local.u32 %r3, [l+8]; ld.const.u32 %r4, [c+400];
        st.shared.u32 [s+20], 20; ld.shared.u32 %r5, [s+20];
        add.u32 %r3, %r3, %r4; add.u32 %r3, %r3, %r5; st.global.u32 [%a], %r3;""";
    Region out = rig.upload(9);
    Profile profile = rig.run(rig.kernel(SPACES, body, 1, 1), options, out.address(), 0);
    assertThat(download(out)).containsExactly(25);
    assertReported(profile, options);
  }

  @Test
  void aStrayNeverReachesTheProgramsOwnMemory() {
    Region pinned = rig.gpu.allocate(Placement.PINNED, 6);
    HostBytes host = new HostBytes(pinned);
    Region seen = rig.upload(new int[64]);
    LaunchShape add = rig.kernel("", ADD_TO_A, 1, 64);
    rig.run(rig.kernel("", ADD_TO_A, 1, 1), TIMED, pinned.address(), seen.address());
    for (int i = 0; i < 2; i++) {
      rig.run(add, TIMED, pinned.address() - 4, seen.address());
      rig.driver.exchange();
    }
    assertThat(host.array).containsExactly(21, 0, 0, 0, 14, 0);
    assertThat(download(seen)).startsWith(7, 14, 7, 7).endsWith(7);
  }

  @Test
  void theWarningAndTheBitsAreTheSameOnAnyNumberOfThreads() {
    List<Object> outcomes = new ArrayList<>();
    for (int threads : new int[] {1, 4}) {
      ProgramRig each = new ProgramRig(GpuConfig.h100(), 1);
      each.gpu.setHostThreads(threads);
      Region x = each.upload(new int[90_001]);
      Region seen = each.upload(new int[400 * 256]);
      LaunchShape add = each.kernel("", ADD_TO_A, 400, 256);
      each.run(add, TIMED, x.address(), seen.address());
      long cycles = each.run(add, TIMED, x.address(), seen.address()).cycles();
      assertThat(download(seen)).containsOnly(7);
      outcomes.add(List.of(cycles, each.warnings));
      each.gpu.close();
    }
    assertThat(outcomes.get(1)).isEqualTo(outcomes.get(0));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "ld.global.u32 %r3, [%b]; | null pointer",
        "ld.global.u32 %r3, [%a+196608]; | past the end",
        "ld.global.u32 %r3, [%a+-131076]; | before the start",
        "ld.global.u32 %r3, [%a+6]; | not a multiple",
        "ld.shared.u32 %r3, [s+128]; | past the end",
        "mbarrier.init.shared.b64 [s+24], 1; | mbarrier outside",
        "ld.const.u32 %r3, [c+65536]; | past the end"
      })
  void whatHardwareStopsStillFaults(String access, String message) {
    LaunchShape kernel = rig.kernel(SPACES, access + "st.global.u32 [%a], %r3;", 1, 1);
    assertThatThrownBy(() -> rig.run(kernel, TIMED, rig.upload(1).address(), 0))
        .isInstanceOf(KernelFaultException.class)
        .hasMessageContaining(message);
  }

  private void assertReported(Profile profile, LaunchOptions options) {
    if (options.checked()) {
      assertThat(rig.warnings).isEmpty();
      assertThat(profile.findings())
          .extracting(Finding::kind)
          .containsOnly(Finding.Kind.OUT_OF_BOUNDS);
    } else {
      assertThat(rig.warnings)
          .singleElement()
          .asString()
          .startsWith("k.ptx:")
          .contains("block (0,0,0) thread (", "--check");
    }
  }
}
