package org.simt.bench.report.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.simt.Gpu;
import org.simt.Launch;
import org.simt.Simt;
import org.simt.bench.report.study.Study;
import org.simt.config.GpuConfig;
import org.simt.profile.Profile;

/** Small kernels that each have one thing wrong. */
final class RuleTest {
  private final Gpu gpu = Gpu.create(GpuConfig.tiny());

  @AfterEach
  void close() {
    gpu.close();
  }

  static void increment(float[] x) {
    x[Simt.globalIdX()] += 1;
  }

  static void iterate(int steps, int moreInBlock0, float[] x) {
    float value = Simt.threadIdX();
    for (int i = Simt.blockIdX() == 0 ? -moreInBlock0 : 0; i < steps; i++) {
      value = value * value + 1;
    }
    x[Simt.threadIdX()] = value;
  }

  static void count(int[] total) {
    for (int i = 0; i < 16; i++) {
      Simt.atomicAdd(total, Simt.threadIdX() % 2, i);
    }
  }

  @Test
  void aKernelThatDoesLittleIsMostlyItsLaunch() {
    assertThat(first(launch("increment", 1, 32).launch(gpu.floats(32))))
        .isEqualTo("launch-overhead");
  }

  @Test
  void oneLongWarpLeavesTheGpuEmpty() {
    assertThat(first(launch("iterate", 1, 32).launch(10_000, 0, gpu.floats(32))))
        .isEqualTo("small-grid");
  }

  @Test
  void oneLongBlockKeepsTheOtherSmsWaiting() {
    assertThat(first(launch("iterate", 8, 1024).launch(1, 4_000, gpu.floats(1024))))
        .isEqualTo("uneven-load");
  }

  @Test
  void aBlockOfEightThreadsIdlesThreeQuartersOfItsLanes() {
    Profile profile = launch("iterate", 4, 8).functional().launch(100, 0, gpu.floats(32));
    Advice advice = Diagnosis.of(new Study(profile)).get(0);
    assertThat(advice.saving()).isBetween(0.74, 0.76);
    assertThat(advice.remedy()).isEqualTo("Make the block's size a multiple of 32.");
  }

  @Test
  void atomicsOnTwoAddressesTakeTurns() {
    assertThat(first(launch("count", 32, 256).launch(gpu.ints(2)))).isEqualTo("global-atomics");
  }

  @Test
  void unifiedMemoryThatTheHostWroteFaultsIn() {
    Profile profile = launch("increment", 64, 256).launch(gpu.unified().copyOf(new float[16_384]));
    assertThat(first(profile)).isEqualTo("remote-data");
  }

  private Launch launch(String method, int blocks, int threads) {
    return gpu.compile(RuleTest.class, method).grid(blocks).block(threads);
  }

  private static String first(Profile profile) {
    return Diagnosis.of(new Study(profile)).get(0).rule();
  }
}
