package org.simt.compiler.machine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.simt.execute.program.MachineOp.ALU;
import static org.simt.execute.program.MachineOp.FP32;
import static org.simt.execute.program.MachineOp.IMAD;

import org.junit.jupiter.api.Test;
import org.simt.compiler.Snippet;
import org.simt.compiler.ir.Architecture;

class PipeBalanceTest {
  private static Snippet run(String statements) {
    return Snippet.of(statements).after(routine -> PipeBalance.run(routine, Architecture.SM_90));
  }

  @Test
  void anAdditionAmongLogicGoesToTheOtherPipe() {
    assertThat(run("xor.b32 r0, r0, r1; add.s32 r0, r0, r1;").ops()).containsExactly(ALU, IMAD);
  }

  @Test
  void anAdditionAmongFloatsStays() {
    assertThat(run("mul.f32 f0, f0, f1; add.s32 r0, r0, r1;").ops()).containsExactly(FP32, ALU);
  }
}
