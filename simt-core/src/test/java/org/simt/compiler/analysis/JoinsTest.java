package org.simt.compiler.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.simt.compiler.SmallKernel;
import org.simt.compiler.ir.BasicBlock;
import org.simt.compiler.ir.Routine;

/** Where a post-dominator is not the answer. {@link RandomGraphsTest} has the rest. */
class JoinsTest {
  /** Each {@code #} is a statement of work. A join is given by its statement, or 0 for none. */
  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          an exit from one arm is left out | 4 | @p0 bra J; @p1 bra OUT; # J: # exit; OUT: #
          arms that both exit never meet   | 0 | @p0 bra A; # exit; A: #
          a loop ends at its longer exit   | 5 | L: @p0 bra LONG; @p1 bra L; # exit; LONG: # # #
          and its shorter one is left out  | 2 | L: @p0 bra SHORT; @p1 bra L; # # # exit; SHORT: #
          an endless loop still has joins  | 3 | L: @p0 bra J; # J: # bra L;
          """)
  void theFirstBranchReconvergesAsIfThreadsDidNotLeaveOnTheSide(
      String rule, int join, String statements) {
    Routine routine = SmallKernel.of(statements.replace("#", "not.b32 r0, r0;")).routine();

    BasicBlock found =
        routine.blocks().stream().filter(BasicBlock::splits).findFirst().orElseThrow().join();
    assertThat(found == null ? 0 : SmallKernel.lineOf(found)).as(rule).isEqualTo(join);
  }
}
