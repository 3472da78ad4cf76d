package org.simt.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.simt.runtime.ProgramRig.TIMED;

import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.simt.config.GpuConfig;
import org.simt.observe.KernelObserver;
import org.simt.profile.Profile;
import org.simt.runtime.launch.LaunchOptions;
import org.simt.runtime.launch.LaunchShape;

/** SMs that share a link or the driver, on several host threads. */
final class FarThreadsTest {
  private static final int BLOCKS = 264;
  private static final int THREADS = 128;

  /** Warps reach out at different times, amid enough work for windows to be shared. */
  private static final String BODY =
      """
      mul.lo.u32 %r3, %r0, 7; and.b32 %r3, %r3, 31; mov.u32 %r4, %i;
      BUSY: mad.lo.u32 %r4, %r4, %r4, 3; sub.s32 %r3, %r3, 1; setp.ge.s32 %p, %r3, 0; @%p bra BUSY;
      mad.wide.u32 %rd0, %i, 12, %ai; ld.global.u32 %r5, [%rd0]; add.u32 %r5, %r5, %r4;
      st.global.u32 [%rd0], %r5; st.global.u32 [%bi], %r5;""";

  /** An observer has the SMs run one after another, in order. Device memory here is a peer's. */
  @ParameterizedTest
  @EnumSource(Placement.class)
  void cyclesAreThoseOfSmsThatRunInOrder(Placement placement) {
    List<Object> inOrder = outcome(placement, 1, TIMED.withObserver(new KernelObserver() {}));
    assertThat(outcome(placement, 1, TIMED)).isEqualTo(inOrder);
    assertThat(outcome(placement, 4, TIMED)).isEqualTo(inOrder);
  }

  private static List<Object> outcome(Placement placement, int threads, LaunchOptions options) {
    ProgramRig rig = new ProgramRig(GpuConfig.h100(), 2);
    rig.gpu.setHostThreads(threads);
    Region far = rig.driver.contexts().get(1).allocate(placement, 16L * BLOCKS * THREADS);
    far.clear();
    Region near = rig.upload(new int[BLOCKS * THREADS]);
    LaunchShape kernel = rig.kernel("", BODY, BLOCKS, THREADS);
    Profile profile = rig.run(kernel, options, far.address(), near.address());
    int bits = Arrays.hashCode(ProgramRig.download(near));
    rig.gpu.close();
    return List.of(profile.cycles(), profile.counters(), profile.pageFaults(), bits);
  }
}
