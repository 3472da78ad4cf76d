package org.simt.runtime.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;
import org.simt.DeviceInts;
import org.simt.Gpu;
import org.simt.Launch;
import org.simt.config.GpuConfig;
import org.simt.diagnostic.Finding;
import org.simt.diagnostic.KernelFaultException;
import org.simt.profile.Profile;
import org.simt.runtime.engine.SynchronizationTest.Mode;

/** Every way for a launch not to end. After each, the GPU must still run a sound kernel. */
@Timeout(60)
@ParameterizedClass
@EnumSource(Mode.class)
class NoHangTest {
  private static final String ENDLESS = "AGAIN: red.global.add.u32 [%mine], 1; bra AGAIN;";

  private final Mode mode;
  private final Gpu gpu = Gpu.create(GpuConfig.preset("tiny"));
  private final DeviceInts a = gpu.ints(256);
  private final DeviceInts b = gpu.ints(256);

  NoHangTest(Mode mode) {
    this.mode = mode;
  }

  @BeforeEach
  void setThreads() {
    gpu.setHostThreads(mode == Mode.TIMED_ON_TWO_THREADS ? 2 : 1);
  }

  @AfterEach
  void theGpuAndItsBuffersAreStillUsable() {
    try (gpu) {
      a.clear();
      String body = "bar.sync 0; atom.global.add.u32 %r1, [%mine], 7; st.global.u32 [%b], 1;";
      Profile profile = launch(body, 4, 64).launch(a, b, 0);
      assertThat(profile.isPartial()).isFalse();
      assertThat(a.toArray()).containsOnly(7);
    }
  }

  private Launch launch(String body, int blocks, int threads) {
    Launch launch =
        TinyKernel.load(gpu, body).grid(blocks).block(threads).instructionBudget(100_000);
    return mode == Mode.FUNCTIONAL ? launch.functional() : launch;
  }

  private String deadlockOf(Launch launch) {
    Profile profile = launch.tryLaunch(a, b, 0);
    assertThat(profile.isPartial()).isTrue();
    assertThat(profile.findings()).map(Finding::kind).containsExactly(Finding.Kind.DEADLOCK);
    return profile.findings().get(0).message();
  }

  @Test
  void warpsAtDifferentBarriersSayWhichEachWaitsFor() {
    String body = "setp.lt.u32 %p0, %t, 32; @%p0 bar.sync 1, 64;\n @!%p0 bar.sync 2, 64;";
    assertThat(deadlockOf(launch(body, 1, 64)))
        .contains("warp 0: lanes 0-31 wait for barrier 1 at kernel.ptx:14")
        .contains("warp 1: lanes 0-31 wait for barrier 2 at kernel.ptx:15");
  }

  @Test
  void aSpinOnAFlagThatNobodyRaisesIsADeadlock() {
    String body = "WAIT: ld.volatile.global.u32 %r1, [%b]; setp.eq.u32 %p0, %r1, 0; @%p0 bra WAIT;";
    assertThat(deadlockOf(launch(body, 2, 64))).contains("spin at kernel.ptx:14");
  }

  @Test
  void aLockThatIsNeverFreedIsADeadlock() {
    String body =
        "TRY: nanosleep.u32 20; atom.global.cas.b32 %r1, [%b], 0, 1; setp.ne.u32 %p0, %r1, 0;"
            + " @%p0 bra TRY;";
    assertThat(deadlockOf(launch(body, 2, 32))).contains("nothing changes the memory");
  }

  @Test
  void aWaitThatGivesUpIsNoDeadlock() {
    String body = TinyKernel.loop("ld.volatile.global.u32 %r1, [%b];");
    assertThat(launch(body, 1, 32).launch(a, b, 5000).isPartial()).isFalse();
  }

  @Test
  void anEndlessLoopEndsAtItsBudgetWithAPartialProfile() {
    Profile profile = launch(ENDLESS, 2, 32).instructionBudget(5000).launch(a, b, 0);
    assertThat(profile.stopReason()).get().asString().contains("budget of 5000");
    assertThat(profile.toString()).containsIgnoringCase("partial");
    assertThat(profile.warpInstructions()).isBetween(5000L, 10_000L);
    assertThat(a.toArray()[0]).isPositive();
  }

  @Test
  void aLoopOfNothingEndsAtItsBudgetToo() {
    Launch launch = launch("AGAIN: bra AGAIN;", 1, 32).instructionBudget(5000);
    assertThat(launch.tryLaunch(a, b, 0).isPartial()).isTrue();
  }

  @Test
  void anInterruptStopsTheLaunchAndStaysSet() {
    Thread caller = Thread.currentThread();
    Launch launch = launch(ENDLESS, 4, 64).onProgress((finished, blocks) -> caller.interrupt());
    assertThatThrownBy(() -> launch.launch(a, b, 0)).isInstanceOf(CancellationException.class);
    assertThat(Thread.interrupted()).isTrue();
  }

  @Test
  void aFaultEndsTheLaunchWhileOtherWarpsStillRun() {
    String body = "setp.eq.u32 %p0, %i, 200; @%p0 st.global.u32 [%b+1024], 1;" + ENDLESS;
    assertThatThrownBy(() -> launch(body, 4, 64).launch(a, b, 0))
        .isInstanceOf(KernelFaultException.class)
        .hasMessageContaining("block (3,0,0) thread (8,0,0) writes 4 bytes just past the end");
  }

  @Test
  void anExceptionOfTheUsersOwnReachesThem() {
    RuntimeException own = new IllegalStateException("enough");
    Launch launch =
        launch(ENDLESS, 4, 64)
            .onProgress(
                (finished, blocks) -> {
                  throw own;
                });
    assertThatThrownBy(() -> launch.launch(a, b, 0)).isSameAs(own);
  }

  @Test
  void anotherGpuIsUntouchedAndCannotUseThisOnesBuffers() {
    try (Gpu other = Gpu.create(gpu.config())) {
      DeviceInts theirs = other.ints(256);
      launch(ENDLESS, 1, 32).instructionBudget(1000).launch(a, b, 0);
      assertThat(theirs.toArray()).containsOnly(0);
      assertThatThrownBy(() -> launch("", 1, 1).launch(theirs, b, 0))
          .hasMessageContaining("another GPU");
    }
  }
}
