package org.simt.runtime;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.simt.Gpu;
import org.simt.Kernel;
import org.simt.Launch;
import org.simt.config.GpuConfig;
import org.simt.profile.Profile;
import org.simt.testing.SimtAssertions;

class EstimatedRegistersTest {
  /** Ninety values are alive across a barrier. */
  private static final String PTX =
      ".version 8.0 .target sm_80 .address_size 64 .entry k() {"
          + " .reg .f32 f<90>; .shared .f32 s[90];"
          + each("ld.volatile.shared.f32 f#, [s+4*#];")
          + "bar.sync 0;"
          + each("st.volatile.shared.f32 [s+4*#], f#;")
          + "ret; }";

  private static final String REPORT =
      "\n// ptxas, for compute capability 90:\n// k uses 96 registers\n";

  private final Gpu gpu = Gpu.create(GpuConfig.tiny());
  private final Kernel estimated = gpu.loadPtx(PTX).kernel("k");
  private final Kernel counted = gpu.loadPtx(PTX + REPORT).kernel("k");

  private static String each(String statement) {
    return IntStream.range(0, 90).mapToObj(i -> statement.replace("#", "" + i)).collect(joining());
  }

  @AfterEach
  void close() {
    gpu.close();
  }

  @Test
  void anEstimateIsCalledOneWhereverItShows() {
    Profile profile = estimated.grid(1).block(256).launch();

    assertThat(estimated.hasEstimatedRegisters()).isTrue();
    assertThat(estimated.listing()).contains(estimated.registers() + " registers (estimated)");
    assertThat(profile.toString()).contains(estimated.registers() + " a thread (estimated)");
    assertThat(profile.metric("simt__registers_estimated")).isEqualTo(1);
    assertThatThrownBy(() -> SimtAssertions.assertThat(profile).hasTheoreticalOccupancy(1))
        .hasMessageContaining("estimate of " + estimated.registers() + " registers");
  }

  @Test
  void aStatedOrACountedNumberIsNot() {
    for (Launch launch : new Launch[] {estimated.grid(1).registers(96), counted.grid(1)}) {
      Profile profile = launch.launch();
      assertThat(profile.metric("launch__registers_per_thread")).isEqualTo(96);
      assertThat(profile.metric("simt__registers_estimated")).isZero();
      assertThat(profile.toString()).doesNotContain("estimate");
    }
  }

  @Test
  void aCountHoldsOnlyOnItsOwnGpu() {
    try (Gpu other = Gpu.create(GpuConfig.a100())) {
      assertThat(other.loadPtx(PTX + REPORT).kernel("k").hasEstimatedRegisters()).isTrue();
    }
  }

  @Test
  void anEstimateGivesWayToALargeBlock() {
    Profile profile = estimated.grid(1).block(1024).launch();

    assertThat(estimated.registers()).isGreaterThan(90);
    assertThat(profile.metric("launch__registers_per_thread")).isEqualTo(64);
    assertThat(profile.occupancy().blocksPerSm()).isEqualTo(1);
  }

  @Test
  void anEstimateGivesWayToACooperativeGrid() {
    Launch sixAnSm = estimated.grid(12).block(256).cooperative();

    assertThat(sixAnSm.threadRegisters()).isEqualTo(40);
    assertThat(sixAnSm.launch().isPartial()).isFalse();
    assertThatThrownBy(() -> estimated.grid(17).block(256).cooperative().launch())
        .hasMessageContaining("hold 16 of its 17 blocks");
  }

  @Test
  void aKnownCountStillRefuses() {
    assertThatThrownBy(() -> counted.grid(1).block(1024).launch())
        .hasMessageContaining("1024 threads of 96 registers do not fit");
    assertThatThrownBy(() -> estimated.grid(1).block(1024).registers(65).launch())
        .hasMessageContaining("1024 threads of 65 registers do not fit");
  }
}
