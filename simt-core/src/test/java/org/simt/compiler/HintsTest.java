package org.simt.compiler;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.simt.DeviceLongs;
import org.simt.Gpu;
import org.simt.Kernel;
import org.simt.config.GpuConfig;

class HintsTest {
  private static Kernel kernel(Gpu gpu, String statements) {
    String ptx =
        """
        .version 8.0 .target sm_90 .address_size 64
        .entry k(.param .u64 data) {
          .reg .b64 q, policy, value, sum;
          ld.param.u64 q, [data]; mov.b64 sum, 0;
          %s
          st.global.u64 [q], sum;
          ret;
        }
        """;
    return gpu.loadPtx(ptx.formatted(statements)).kernel("k");
  }

  private static long cyclesOfEightLoads(String between) {
    StringBuilder loads = new StringBuilder();
    for (int load = 0; load < 8; load++) {
      loads.append("ld.global.u64 value, [q+" + 4096 * load + "]; add.u64 sum, sum, value;");
      loads.append(between);
    }
    try (Gpu gpu = Gpu.create(GpuConfig.tiny())) {
      return kernel(gpu, loads.toString()).grid(1).block(1).launch(gpu.longs(8192)).cycles();
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "prefetch.global.L2 [q+32768];",
        "createpolicy.fractional.L2::evict_last.b64 policy, 1.0;",
        "pmevent 1;"
      })
  void loadsOverlapAcrossHintsButNotAcrossFences(String hint) {
    long plain = cyclesOfEightLoads("");

    assertThat(cyclesOfEightLoads(hint) - plain).isLessThan(100);
    assertThat(cyclesOfEightLoads("membar.cta;") - plain).isGreaterThan(2000);
  }

  @Test
  void aPolicyHoldsNothingOfItsRegistersLastValue() {
    try (Gpu gpu = Gpu.create(GpuConfig.tiny())) {
      Kernel kernel =
          kernel(gpu, "mov.b64 sum, 7; createpolicy.fractional.L2::evict_last.b64 sum, 1.0;");
      DeviceLongs out = gpu.longs(1).fill(1);
      kernel.unoptimized().grid(1).block(1).launch(out);
      assertThat(out.toArray()).containsExactly(0);
    }
  }
}
