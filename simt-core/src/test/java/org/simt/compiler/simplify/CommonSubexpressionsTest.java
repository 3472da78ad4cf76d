package org.simt.compiler.simplify;

import static org.assertj.core.api.Assertions.assertThat;
import static org.simt.execute.program.MachineOp.ALU;
import static org.simt.execute.program.MachineOp.GLOBAL_ACCESS;

import org.junit.jupiter.api.Test;
import org.simt.compiler.Snippet;
import org.simt.execute.isa.Opcode;

class CommonSubexpressionsTest {
  private static Snippet run(String statements) {
    return Snippet.of(statements).walk(new CommonSubexpressions());
  }

  @Test
  void aValueIsComputedOnce() {
    assertThat(run("xor.b32 r1, r0, 5; xor.b32 r2, r0, 5;").text())
        .isEqualTo("xor.b32 r0, r1, 5; mov.b32 r2, r0");
  }

  @Test
  void aChangedOperandMakesAnotherValue() {
    assertThat(run("xor.b32 r1, r0, 5; add.s32 r0, r0, 1; xor.b32 r2, r0, 5;").count(Opcode.XOR))
        .isEqualTo(2);
  }

  @Test
  void aValueFromOneArmIsNotKnownAfterIt() {
    assertThat(
            run("mov.u32 r0, %tid.x; @p0 bra L; xor.b32 r1, r0, 5; L: xor.b32 r2, r0, 5;")
                .count(Opcode.XOR))
        .isEqualTo(2);
  }

  @Test
  void onlyMemoryThatCannotChangeIsReadOnce() {
    String twice =
        "ld.global.nc.u32 r0, [d0]; ld.global.nc.u32 r1, [d0]; st.v2.u32 [d1], {r0, r1};";
    assertThat(run(twice).after(DeadCode::remove).ops())
        .containsExactly(GLOBAL_ACCESS, ALU, GLOBAL_ACCESS);
    assertThat(run(twice.replace(".nc", "")).after(DeadCode::remove).ops())
        .containsExactly(GLOBAL_ACCESS, GLOBAL_ACCESS, GLOBAL_ACCESS);
  }
}
