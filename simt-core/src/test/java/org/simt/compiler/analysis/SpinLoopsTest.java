package org.simt.compiler.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.simt.compiler.SmallKernel;
import org.simt.compiler.ir.BasicBlock;
import org.simt.compiler.ir.Routine;

class SpinLoopsTest {
  /** The statements that head the kernel's spinning loops. */
  private static List<Integer> spinning(String statements) {
    String functions = ".func fenced() { membar.gl; ret; } .func plain() { ret; }";
    List<Routine> routines = SmallKernel.of(functions, statements).lowered().routines();
    SpinLoops.mark(routines);
    return routines.get(0).blocks().stream()
        .filter(BasicBlock::spins)
        .map(SmallKernel::lineOf)
        .toList();
  }

  @ParameterizedTest(name = "{1}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          false | ld.global.u32 r0, [d0];
          true  | ld.volatile.global.u32 r0, [d0];
          true  | ld.acquire.gpu.global.u32 r0, [d0];
          true  | atom.global.exch.b32 r0, [d0], 1;
          false | atom.global.exch.b32 r1, [d0], 1;
          true  | mbarrier.test_wait.shared.b64 p0, [r0], d0;
          true  | fence.sc.gpu;
          true  | call fenced;
          false | call plain;
          """)
  void aLoopSpinsIfItCanSeeWhatAnotherThreadDoes(boolean spins, String body) {
    assertThat(spinning("L: " + body + " setp.eq.u32 p0, r0, 0; @p0 bra L;"))
        .hasSize(spins ? 1 : 0);
  }

  @Test
  void theLoopsAroundAPollSpinAndThoseBesideItDoNot() {
    assertThat(
            spinning(
                "A: bar.sync 0; B: membar.gl; @p0 bra B; C: bar.sync 0; @p0 bra C; @p0 bra A;"))
        .containsExactly(1, 2);
  }

  @Test
  void aCycleWithTwoWaysInSpinsAtOneOfThem() {
    assertThat(spinning("@p0 bra B; A: bar.sync 0; B: membar.gl; @p0 bra A;"))
        .singleElement()
        .isIn(2, 3);
  }
}
