package org.simt.compiler.simplify;

import static org.assertj.core.api.Assertions.assertThat;
import static org.simt.execute.program.MachineOp.ALU;
import static org.simt.execute.program.MachineOp.GLOBAL_ACCESS;

import org.junit.jupiter.api.Test;
import org.simt.compiler.Snippet;

class MoveEliminationTest {
  private static Snippet run(String statements) {
    return Snippet.of(statements).after(MoveElimination::run);
  }

  @Test
  void aValueIsComputedStraightIntoItsCopy() {
    assertThat(run("add.s32 r1, r0, 1; mov.u32 r0, r1;").text()).isEqualTo("add.s32 r0, r0, 1");
  }

  @Test
  void aValueIsComputedStraightIntoTheLastOfAChainOfCopies() {
    assertThat(run("add.s32 r1, r0, 1; mov.u32 r2, r1; mov.u32 r0, r2;").text())
        .isEqualTo("add.s32 r0, r0, 1");
  }

  @Test
  void aCopyThatMustWaitForAReaderIsFree() {
    assertThat(run("add.s32 r1, r0, 1; st.u32 [d0], r0; mov.u32 r0, r1;").ops())
        .containsExactly(ALU, GLOBAL_ACCESS);
  }

  @Test
  void aCopyCostsWhenItsSourceChangesLater() {
    assertThat(run("mov.u32 r1, r0; add.s32 r0, r0, 1;").ops()).containsExactly(ALU, ALU);
  }
}
