package org.simt.source.link;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.simt.DeviceInts;
import org.simt.Gpu;
import org.simt.config.GpuConfig;
import org.simt.diagnostic.KernelFaultException;

class DeviceLibraryTest {
  /**
   * In each of three rounds, every thread adds 1 to a total, and then adds the total to its own.
   */
  private static final String ROUNDS =
      """
      .version 8.0
      .target sm_70
      .address_size 64
      .extern .func (.param .b64 handle) cudaCGGetIntrinsicHandle(.param .b32 scope);
      .extern .func (.param .b32 error) cudaCGSynchronize(.param .b64 handle, .param .b32 flags);
      .entry rounds(.param .u64 total, .param .u64 sums) {
        .reg .b64 %grid, %total, %sums; .reg .b32 %round, %seen, %sum, %error, %i, %x; .reg .pred %p;
        ld.param.u64 %total, [total]; ld.param.u64 %sums, [sums];
        mov.u32 %round, 0; mov.u32 %sum, 0;
        call (%grid), cudaCGGetIntrinsicHandle, (1);
      AGAIN:
        red.global.add.u32 [%total], 1;
        call (%error), cudaCGSynchronize, (%grid, 0);
        ld.global.u32 %seen, [%total]; add.u32 %sum, %sum, %seen;
        call (%error), cudaCGSynchronize, (%grid, 0);
        add.u32 %round, %round, 1; setp.lt.u32 %p, %round, 3; @%p bra AGAIN;
        mov.u32 %i, %ctaid.x; mov.u32 %x, %tid.x; mad.lo.u32 %i, %i, 40, %x;
        mad.wide.u32 %sums, %i, 4, %sums; st.global.u32 [%sums], %sum;
      }
      """;

  @Test
  void aCalledGridBarrierOrdersAllBlocks() {
    try (Gpu gpu = Gpu.create(GpuConfig.tiny())) {
      DeviceInts sums = gpu.ints(200);
      var launch = gpu.loadPtx(ROUNDS).kernel("rounds").grid(5).block(40).cooperative();

      launch.launch(gpu.ints(1), sums);

      assertThat(sums.toArray()).containsOnly(200 + 400 + 600);
      assertThat(launch.checked().launch(gpu.copyOf(new int[1]), sums).findings()).isEmpty();
    }
  }

  @Test
  void aGridBarrierTrapsInAnOrdinaryLaunch() {
    try (Gpu gpu = Gpu.create(GpuConfig.tiny())) {
      var launch = gpu.loadPtx(ROUNDS).kernel("rounds").grid(5).block(40);

      assertThatThrownBy(() -> launch.launch(gpu.ints(1), gpu.ints(200)))
          .isInstanceOf(KernelFaultException.class)
          .hasMessageContaining("trap");
    }
  }
}
