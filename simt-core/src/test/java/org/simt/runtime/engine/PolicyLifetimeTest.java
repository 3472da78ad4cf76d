package org.simt.runtime.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.simt.DeviceInts;
import org.simt.Gpu;
import org.simt.Launch;
import org.simt.Machine;
import org.simt.config.GpuConfig;
import org.simt.diagnostic.KernelFaultException;
import org.simt.memory.policy.DramQueue;
import org.simt.memory.policy.DramScheduler;
import org.simt.memory.policy.ReplacementPolicy;
import org.simt.profile.Profile;
import org.simt.scheduler.block.BlockPlacement;
import org.simt.scheduler.block.SmView;
import org.simt.scheduler.policy.RestartListener;
import org.simt.scheduler.warp.ResidencyListener;
import org.simt.scheduler.warp.WarpScheduler;
import org.simt.scheduler.warp.WarpView;

final class PolicyLifetimeTest {
  private static final int BLOCKS = 16;
  private static final int THREADS = 256;

  /** Each thread reads four lines of its own, over and over, which is more than L1 holds. */
  private static final String THRASH =
      "mad.wide.u32 %rd0, %i, 512, %b; mov.u32 %r2, 0;"
          + TinyKernel.loop(
              "and.b32 %r1, %r15, 3; mad.wide.u32 %rd1, %r1, 128, %rd0;"
                  + "ld.global.u32 %r1, [%rd1]; add.u32 %r2, %r2, %r1;")
          + "st.global.u32 [%mine], %r2;";

  /** A policy of any kind, which notes whatever contradicts what it has been told before. */
  private final class Witness
      implements WarpScheduler,
          ResidencyListener,
          RestartListener,
          BlockPlacement,
          ReplacementPolicy,
          DramScheduler {
    private long resident;
    private long cycle;
    private long warps;
    private long blocks;
    private int restarts;

    Witness() {
      made.add(this);
    }

    @Override
    public int select(int subCore, long ready, WarpView view) {
      check(view);
      if (throwing) {
        throw new IllegalStateException("not now");
      }
      return view.oldest(ready);
    }

    @Override
    public int select(DramQueue queue) {
      passTo(queue.cycle());
      return 0;
    }

    @Override
    public void started(int warp, WarpView view) {
      warps++;
      resident ^= 1L << warp;
      check(view);
    }

    @Override
    public void exited(int warp, WarpView view) {
      resident ^= 1L << warp;
      check(view);
    }

    @Override
    public void restarted() {
      restarts++;
    }

    @Override
    public int place(SmView sms) {
      blocks++;
      return sms.nextWithRoom((int) (sms.block() % sms.smCount()));
    }

    @Override
    public int victim(int set) {
      return 0;
    }

    @Override
    public Map<String, Long> counters() {
      return Map.of("warps", warps, "blocks", blocks);
    }

    private void check(WarpView view) {
      passTo(view.cycle());
      if (resident != view.residentWarps()) {
        contradictions.add("warps " + resident + " became " + view.residentWarps());
      }
    }

    private void passTo(long now) {
      if (now < cycle) {
        contradictions.add("cycle " + now + " came after " + cycle);
      }
      cycle = now;
    }
  }

  private final List<Witness> made = new CopyOnWriteArrayList<>();
  private final List<String> contradictions = new CopyOnWriteArrayList<>();
  private final GpuConfig watched =
      GpuConfig.tiny()
          .withWarpScheduler(Witness::new)
          .withBlockPlacement(Witness::new)
          .withL1Replacement((sets, ways) -> new Witness())
          .withL2Replacement((sets, ways) -> new Witness())
          .withDramScheduler(Witness::new);
  private final Gpu gpu = Gpu.create(watched);
  private boolean throwing;

  @AfterEach
  void close() {
    gpu.close();
  }

  private static Launch grid(Gpu gpu, String body) {
    return TinyKernel.load(gpu, body).grid(BLOCKS).block(THREADS);
  }

  private static Supplier<Profile> thrashing(Gpu gpu, Launch launch, int passes) {
    DeviceInts sums = gpu.ints(BLOCKS * THREADS);
    DeviceInts lines = gpu.ints(BLOCKS * THREADS * 128);
    return () -> launch.launch(sums, lines, passes);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "nothing",
        "flush",
        "functional",
        "fault",
        "deadlock",
        "budget",
        "interrupt",
        "throw"
      })
  void everyKindOfPolicyOutlasts(String event) {
    Launch launch = grid(gpu, THRASH);
    Supplier<Profile> thrash = thrashing(gpu, launch, 2);
    Profile before = thrash.get();
    List<Witness> first = List.copyOf(made);
    switch (event) {
      case "flush" -> gpu.flushCaches();
      case "functional" ->
          assertThat(thrashing(gpu, launch.functional(), 2).get().counters()).isEmpty();
      case "fault", "deadlock" -> {
        String end = event.equals("fault") ? "trap;" : "shr.u32 %r1, %t, 7; bar.sync %r1;";
        assertThatThrownBy(thrashing(gpu, grid(gpu, THRASH + end), 2)::get)
            .isInstanceOf(KernelFaultException.class);
      }
      case "budget" -> {
        Profile partial = thrashing(gpu, launch.instructionBudget(2000), 1000).get();
        assertThat(partial.isPartial()).isTrue();
        assertThat(partial.counters())
            .containsEntry("warps", (long) partial.metric("sm__warps_launched.sum"));
      }
      case "interrupt" -> {
        Supplier<Profile> endless = thrashing(gpu, launch, 1000);
        Thread.currentThread().interrupt();
        assertThatThrownBy(endless::get).isInstanceOf(CancellationException.class);
        assertThat(Thread.interrupted()).isTrue();
      }
      case "throw" -> {
        throwing = true;
        assertThatThrownBy(thrash::get).hasMessageContaining("not now");
        throwing = false;
      }
      default -> {}
    }
    assertThat(made).allMatch(policy -> policy.resident == 0, "has seen every warp exit");
    assertThat(thrash.get().counters())
        .isEqualTo(before.counters())
        .containsEntry("blocks", (long) BLOCKS)
        .containsEntry("warps", (long) BLOCKS * THREADS / 32);
    assertThat(made).isEqualTo(first);
    assertThat(contradictions).isEmpty();
  }

  @Test
  void launchesThatOverlapShareOneRestartAndCountEachWarpOnce() {
    Launch launch = grid(gpu, "");
    DeviceInts unused = gpu.ints(1);
    launch.launch(unused, unused, 0);
    var one =
        gpu.newStream()
            .launch(grid(gpu, TinyKernel.loop("nanosleep.u32 1000;")), unused, unused, 50);
    var other = gpu.newStream().launch(launch, unused, unused, 0);
    assertThat(one.profile().counters().get("warps") + other.profile().counters().get("warps"))
        .isEqualTo(2L * BLOCKS * THREADS / 32);
    assertThat(made).extracting(policy -> policy.restarts).containsOnly(1);
  }

  @Test
  void eachGpuOfAMachineHasItsOwn() {
    try (Machine machine = Machine.create(watched, 2)) {
      for (int turn = 0; turn < 4; turn++) {
        Gpu each = machine.gpu(turn % 2);
        grid(each, "").launch(each.ints(1), each.ints(1), 0);
      }
    }
    assertThat(made)
        .filteredOn(policy -> policy.blocks > 0)
        .extracting(policy -> policy.blocks)
        .containsExactly(2L * BLOCKS, 2L * BLOCKS);
  }

  @ParameterizedTest
  @CsvSource({
    "warpScheduler, random",
    "warpScheduler, ccws",
    "warpScheduler, cawa",
    "warpScheduler, two-level",
    "blockPlacement, round-robin",
    "l1Replacement, srrip",
    "l1Replacement, fifo"
  })
  void aBuiltInPolicyGivesEqualLaunchesEqualCycles(String kind, String name) {
    try (Gpu builtIn =
        Gpu.create(GpuConfig.tiny().with("l2.bytes", 5 << 20).with("policy." + kind, name))) {
      Supplier<Profile> thrash = thrashing(builtIn, grid(builtIn, THRASH), 12);
      // Once L2 is warm, the launches do not depend on when DRAM refreshes.
      Profile cold = thrash.get();
      List<Profile> profiles = new ArrayList<>();
      for (int run = 0; run < 3; run++) {
        profiles.add(thrash.get());
      }
      assertThat(profiles.get(0).cycles()).isLessThan(cold.cycles());
      assertThat(profiles).extracting(Profile::cycles).containsOnly(profiles.get(0).cycles());
      assertThat(profiles).extracting(Profile::counters).containsOnly(profiles.get(0).counters());
    }
  }

  @Test
  void blocksStartAlikeAtWhateverCycleTheirLaunchDoes() {
    try (Gpu h100 = Gpu.create(GpuConfig.h100())) {
      Launch launch =
          h100.loadPtx(".version 8.0 .target sm_90 .address_size 64 .entry k() { ret; }")
              .kernel("k")
              .grid(101)
              .block(32);
      List<Long> cycles = new ArrayList<>();
      for (int run = 0; run < 20; run++) {
        cycles.add(launch.launch().cycles());
      }
      assertThat(cycles).containsOnly(cycles.get(0));
    }
  }
}
