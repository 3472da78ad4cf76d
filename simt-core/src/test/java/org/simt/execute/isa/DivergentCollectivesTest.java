package org.simt.execute.isa;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.simt.DeviceInts;
import org.simt.Gpu;
import org.simt.config.GpuConfig;

/** Collectives in warps that have diverged, or are not full. */
class DivergentCollectivesTest {
  private static final String KERNEL =
      """
      .version 8.5
      .target sm_90
      .address_size 64
      .visible .entry collective(.param .u64 results) {
        .reg .pred odd, p; .reg .b32 lane, x, t; .reg .b64 at;
        mov.u32 lane, %%laneid; and.b32 t, lane, 1; setp.ne.b32 odd, t, 0;
        ld.param.u64 at, [results]; mad.wide.u32 at, lane, 4, at;
        %s
        st.global.u32 [at], x;
        ret;
      }
      """;

  @Test
  void shufflesOnTwoSidesOfABranchMeet() {
    int[] results =
        run(
            32,
            """
            @odd bra ODD;
            add.u32 t, lane, 100; shfl.sync.bfly.b32 x, t, 1, 31, -1; bra DONE;
            ODD: add.u32 t, lane, 200; shfl.sync.bfly.b32 x, t, 1, 31, -1;
            DONE:
            """);
    assertThat(results).isEqualTo(byLane(32, lane -> (lane ^ 1) + (lane % 2 == 0 ? 200 : 100)));
  }

  @Test
  void aBallotCountsBothSidesOfABranch() {
    int[] results =
        run(
            32,
            """
            @odd bra ODD;
            setp.lt.u32 p, lane, 8; vote.sync.ballot.b32 x, p, -1; bra DONE;
            ODD: setp.ge.u32 p, lane, 24; vote.sync.ballot.b32 x, p, -1;
            DONE:
            """);
    assertThat(results).containsOnly(0xaa000055);
  }

  @Test
  void lanesThatHaveExitedAreNotWaitedFor() {
    assertThat(run(32, "@odd exit; redux.sync.add.u32 x, lane, -1;"))
        .isEqualTo(byLane(32, lane -> lane % 2 == 0 ? 240 : 0));
  }

  @Test
  void aVoteInAPartialWarpAsksOnlyTheLanesThatExist() {
    assertThat(run(5, "setp.lt.u32 p, lane, 5; vote.sync.all.pred p, p, -1; selp.b32 x, 1, 0, p;"))
        .containsOnly(1);
  }

  @Test
  void theActiveMaskIsTheLanesOfOnePath() {
    int[] results = run(32, "mov.b32 x, 0; @!odd bra DONE; activemask.b32 x; DONE:");
    assertThat(results).isEqualTo(byLane(32, lane -> lane % 2 == 0 ? 0 : 0xaaaaaaaa));
  }

  private static int[] byLane(int lanes, IntUnaryOperator value) {
    return IntStream.range(0, lanes).map(value).toArray();
  }

  private static int[] run(int threads, String body) {
    try (Gpu gpu = Gpu.create(GpuConfig.h100())) {
      DeviceInts results = gpu.ints(threads);
      gpu.loadPtx(KERNEL.formatted(body))
          .kernel("collective")
          .grid(1)
          .block(threads)
          .functional()
          .launch(results);
      return results.toArray();
    }
  }
}
