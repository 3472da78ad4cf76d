package org.simt.timing.sm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.simt.DeviceInts;
import org.simt.Gpu;
import org.simt.Launch;
import org.simt.config.GpuConfig;
import org.simt.diagnostic.KernelFaultException;
import org.simt.profile.Profile;
import org.simt.runtime.engine.TinyKernel;

/** Threads copy their words of {@code %b} to a tile, from a DRAM so slow that a wait stands out. */
final class AsyncCompletionTest {
  private static final GpuConfig SLOW = GpuConfig.tiny().with("dram.latencyNs", 2000);
  private static final int DRAM_CYCLES = 3000;

  /** Thread 0 gives both barriers the count {@code %n}. */
  private static final String START =
      """
      .shared .align 8 .b64 gate[2]; .reg .b32 %slot, %gate, %start, %tries; .reg .b64 %from;
      mov.u32 %gate, gate; mov.u32 %slot, tile; mad.lo.u32 %slot, %t, 4, %slot; mov.u32 %tries, 0;
      mad.wide.u32 %from, %i, 4, %b; setp.eq.u32 %p0, %t, 0;
      @%p0 mbarrier.init.shared.b64 [gate], %n; @%p0 mbarrier.init.shared.b64 [gate+8], %n;
      bar.sync 0;
      """;

  private static final String CLOCK = "mov.u32 %start, %clock;";
  private static final String COPY = "cp.async.ca.shared.global [%slot], [%from], 4;";
  private static final String ARRIVE = "cp.async.mbarrier.arrive.noinc.shared.b64 [%gate];";
  private static final String HOLD_AND_ARRIVE =
      "cp.async.mbarrier.arrive.shared.b64 [%gate]; mbarrier.arrive.shared.b64 _, [%gate];";
  private static final String STORE_CYCLES =
      "mov.u32 %r1, %clock; sub.u32 %r1, %r1, %start; st.global.u32 [%mine], %r1;";
  private static final String STORE_TRIES = "st.global.u32 [%mine], %tries;";

  private final Gpu gpu = Gpu.create(SLOW);

  @AfterEach
  void close() {
    gpu.close();
  }

  private static String poll(String how) {
    return "{ AGAIN: mbarrier." + how + ".parity.shared.b64 %p1, [%gate], 0; @!%p1 bra AGAIN; }";
  }

  private static String countTries(String how) {
    return poll(how).replace("AGAIN: ", "AGAIN: add.u32 %tries, %tries, 1; ");
  }

  private Launch block(int threads, String body) {
    return TinyKernel.load(gpu, START + body).grid(1).block(threads);
  }

  /** What each thread stored. */
  private int[] run(int threads, int count, String body) {
    DeviceInts stored = gpu.ints(threads);
    block(threads, body).launch(stored, gpu.ints(1 << 16), count);
    return stored.toArray();
  }

  @ParameterizedTest
  @CsvSource({"true, test_wait", "true, try_wait", "false, test_wait", "false, try_wait"})
  void anMbarrierWaitsForACopyAsLongAsAGroupDoes(boolean counted, String how) {
    int byGroup = run(32, 32, CLOCK + COPY + "cp.async.wait_all;" + STORE_CYCLES)[0];
    String arrive = counted ? ARRIVE : HOLD_AND_ARRIVE;
    assertThat(run(32, 32, CLOCK + COPY + arrive + poll(how) + STORE_CYCLES)[0])
        .isGreaterThan(DRAM_CYCLES)
        .isCloseTo(byGroup, within(400));
  }

  @Test
  void anArrivalHoldsUpNeitherItsWarpNorForLaterCopies() {
    assertThat(run(32, 32, CLOCK + COPY + ARRIVE + STORE_CYCLES)[0]).isLessThan(500);
    assertThat(run(32, 32, CLOCK + ARRIVE + COPY + poll("try_wait") + STORE_CYCLES)[0])
        .isLessThan(500);
  }

  @Test
  void anArrivalAwaitsCopiesThatAreInAGroupAndIsNoGroupItself() {
    String committed = CLOCK + COPY + "cp.async.commit_group;" + ARRIVE;
    assertThat(run(32, 32, committed + poll("try_wait") + STORE_CYCLES)[0])
        .isGreaterThan(DRAM_CYCLES);
    assertThat(run(32, 32, committed + "cp.async.wait_group 1;" + STORE_CYCLES)[0]).isLessThan(500);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 3, 15, 16, 40})
  void aWaitLeavesExactlyTheNewestGroupsUnfinished(int newer) {
    String groups = CLOCK + COPY + "cp.async.commit_group;".repeat(1 + newer);
    assertThat(run(32, 1, groups + "cp.async.wait_group " + newer + ";" + STORE_CYCLES)[0])
        .isGreaterThan(DRAM_CYCLES);
    assertThat(run(32, 1, groups + "cp.async.wait_group " + (newer + 1) + ";" + STORE_CYCLES)[0])
        .isLessThan(DRAM_CYCLES / 2);
  }

  @Test
  void lanesCanArriveAtDifferentBarriers() {
    String own = "and.b32 %r1, %t, 1; mad.lo.u32 %gate, %r1, 8, %gate;";
    assertThat(
            Arrays.stream(
                run(32, 16, own + CLOCK + COPY + ARRIVE + poll("try_wait") + STORE_CYCLES)))
        .allMatch(cycles -> cycles > DRAM_CYCLES);
  }

  @ParameterizedTest
  @ValueSource(strings = {"test_wait", "try_wait"})
  void otherWarpsWaitForTheCopiesOfOneThatHasExited(String how) {
    String producer = "setp.ge.u32 %p2, %t, 32; @%p2 bra WAIT;" + COPY + ARRIVE + "exit; WAIT:";
    assertThat(run(96, 32, CLOCK + producer + poll(how) + STORE_CYCLES)[95])
        .isGreaterThan(DRAM_CYCLES);
  }

  @Test
  void anArrivalNeverReachesTheNextBlock() {
    String untouched =
        """
        cp.async.wait_all; mbarrier.test_wait.parity.shared.b64 %p1, [gate], 0;
        selp.u32 %r1, 2, 1, %p1; st.global.u32 [%mine], %r1; add.u64 %from, %from, 65536;
        """;
    DeviceInts stored = gpu.ints(300 * 32);
    TinyKernel.load(gpu, START + COPY + untouched + COPY + ARRIVE)
        .grid(300)
        .block(32)
        .launch(stored, gpu.ints(1 << 16), 32);
    assertThat(stored.toArray()).containsOnly(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"test_wait", "try_wait"})
  void pollingForASlowCopyIsNoDeadlock(String how) {
    try (Gpu paging = Gpu.create(GpuConfig.tiny().with("unified.faultUs", 500))) {
      Profile profile =
          TinyKernel.load(paging, START + COPY + ARRIVE + poll(how))
              .grid(1)
              .block(32)
              .launch(paging.ints(1), paging.unified().copyOf(new int[32]), 32);
      assertThat(profile.seconds()).isGreaterThan(500e-6);
    }
  }

  @ParameterizedTest
  @CsvSource({"test_wait, false", "try_wait, false", "try_wait, true"})
  void aPhaseThatLacksAnArrivalIsADeadlock(String how, boolean functional) {
    Launch launch = block(64, COPY + ARRIVE + poll(how));
    assertThatThrownBy(
            () -> (functional ? launch.functional() : launch).launch(gpu.ints(1), gpu.ints(64), 65))
        .isInstanceOf(KernelFaultException.class)
        .hasMessageContaining("deadlock");
  }

  @Test
  void aLateArrivalAtNoBarrierFaultsWhereItWasAskedFor() {
    Launch launch = block(32, "mbarrier.inval.shared.b64 [gate];" + COPY + ARRIVE + "\n\n");
    DeviceInts words = gpu.ints(32);
    Throwable atOnce = catchThrowable(() -> launch.functional().launch(words, words, 1));
    assertThat(atOnce).hasMessageContaining("awaits 0 arrivals");
    assertThatThrownBy(() -> launch.launch(words, words, 1)).hasMessage(atOnce.getMessage());
  }

  @Test
  void onlyAConvergedWarpSleepsInTryWait() {
    String copied = COPY + ARRIVE;
    assertThat(run(32, 32, copied + countTries("try_wait") + STORE_TRIES)).containsOnly(1);
    assertThat(run(32, 32, copied + countTries("test_wait") + STORE_TRIES)[0]).isGreaterThan(20);
    String alone = "@!%p0 bra MEET;" + countTries("try_wait") + "MEET: bar.sync 0;";
    assertThat(run(32, 32, copied + alone + STORE_TRIES)[0]).isGreaterThan(20);
  }

  @Test
  void tryWaitGivesUpInTheEnd() {
    String once = "mbarrier.try_wait.parity.shared.b64 %p1, [gate], 0; @%p1 trap;";
    assertThat(run(32, 1, CLOCK + once + STORE_CYCLES)[0]).isCloseTo(7793, within(100));
  }

  @ParameterizedTest
  @ValueSource(strings = {"timed", "functional", "checked"})
  void warpsReadEachOthersCopiesAfterTheWait(String engine) {
    String mirror =
        """
        sub.u32 %r1, 127, %t; mov.u32 %r2, tile; mad.lo.u32 %r1, %r1, 4, %r2;
        ld.shared.u32 %r1, [%r1]; st.global.u32 [%mine], %r1;
        """;
    Launch timed = block(128, COPY + HOLD_AND_ARRIVE + poll("try_wait") + mirror);
    Launch launch =
        engine.equals("timed")
            ? timed
            : engine.equals("checked") ? timed.checked() : timed.functional();
    DeviceInts stored = gpu.ints(128);
    Profile profile = launch.launch(stored, gpu.copyOf(IntStream.range(0, 128).toArray()), 128);
    assertThat(stored.toArray()).isEqualTo(IntStream.range(0, 128).map(t -> 127 - t).toArray());
    if (engine.equals("checked")) {
      assertThat(profile.findings()).isEmpty();
    }
  }
}
