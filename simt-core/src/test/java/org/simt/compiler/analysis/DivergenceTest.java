package org.simt.compiler.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.simt.compiler.SmallKernel;
import org.simt.compiler.ir.Routine;

class DivergenceTest {
  /** {@code r0} and {@code p0} differ by lane; {@code r1} and {@code p1} do not. */
  private static final String START =
      "mov.u32 r0, %tid.x; setp.eq.u32 p0, r0, 0; mov.u32 r1, %ctaid.x; setp.eq.u32 p1, r1, 0; ";

  @ParameterizedTest(name = "{1}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          true  | mov.u32 r2, %laneid;
          true  | mov.u32 r2, %clock;
          true  | add.u32 r2, r1, r0;
          false | add.u32 r2, r1, 1;
          true  | @p0 mov.u32 r2, 1;
          false | ld.shared.u32 r2, [r1];
          true  | ld.shared.u32 r2, [r0];
          true  | ld.volatile.shared.u32 r2, [r1];
          true  | ld.local.u32 r2, [r1];
          true  | ld.u32 r2, [d0];
          true  | atom.shared.add.u32 r2, [r1], 1;
          false | vote.sync.ballot.b32 r2, p0, -1;
          true  | vote.sync.ballot.b32 r2, p0, 0xffff;
          false | redux.sync.add.u32 r2, r0, -1;
          false | bar.red.popc.u32 r2, 0, p0;
          true  | mov.u32 r2, 0; @p0 bra J; mov.u32 r2, 1; J:
          false | mov.u32 r2, 0; @p1 bra J; mov.u32 r2, 1; J:
          false | @p0 bra J; mov.u32 r2, 1; J: mov.u32 r2, 2;
          true  | mov.u32 r2, 0; L: add.u32 r2, r2, 1; setp.lt.u32 p2, r2, r0; @p2 bra L;
          false | mov.u32 r2, 0; L: add.u32 r2, r2, 1; setp.lt.u32 p2, r2, r1; @p2 bra L;
          """)
  void aValueIsUniformOnlyIfEveryLaneMustHaveTheSame(boolean varies, String setsR2) {
    Routine routine = SmallKernel.of(START + setsR2 + " nanosleep.u32 r2;").routine();
    Divergence divergence = new Divergence(routine, new ControlFlow(routine));
    assertThat(divergence.varies(SmallKernel.last(routine))).isEqualTo(varies);
  }

  @Test
  void aWarpIsPartedOnlyBetweenADivergentBranchAndItsJoin() {
    Routine routine =
        SmallKernel.of(
                START
                    + "@p1 bra A; bar.sync 0; A: @p0 bra B; @p1 bra B; bar.sync 0; B: bar.sync 0;")
            .routine();

    Divergence divergence = new Divergence(routine, new ControlFlow(routine));
    assertThat(routine.blocks())
        .filteredOn(divergence::isParted)
        .map(SmallKernel::lineOf)
        .containsExactly(8, 9);
  }

  @Test
  void aFunctionMayBeCalledByPartOfAWarp() {
    Routine function = SmallKernel.of(".func f() { ret; }", "call f;").lowered().routines().get(1);
    assertThat(
            new Divergence(function, new ControlFlow(function)).isParted(function.blocks().get(0)))
        .isTrue();
  }
}
