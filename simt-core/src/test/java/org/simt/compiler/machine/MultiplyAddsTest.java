package org.simt.compiler.machine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.simt.execute.program.MachineOp.ALU;
import static org.simt.execute.program.MachineOp.GLOBAL_ACCESS;
import static org.simt.execute.program.MachineOp.IMAD_WIDE;

import org.junit.jupiter.api.Test;
import org.simt.compiler.Snippet;
import org.simt.compiler.simplify.DeadCode;

class MultiplyAddsTest {
  private static Snippet run(String statements) {
    return Snippet.of(statements).walk(new MultiplyAdds()).after(DeadCode::remove);
  }

  @Test
  void anIndexBecomesAnAddressInOneInstruction() {
    assertThat(run("mul.wide.s32 d1, r0, 4; add.s64 d2, d0, d1; st.u32 [d2], 0;").ops())
        .containsExactly(IMAD_WIDE, GLOBAL_ACCESS);
  }

  @Test
  void aShiftAndAnAdditionAreALea() {
    assertThat(run("shl.b32 r1, r0, 3; add.s32 r2, r1, r3; st.u32 [d0], r2;").ops())
        .containsExactly(ALU, GLOBAL_ACCESS);
  }

  @Test
  void aSubtractedProductIsNegated() {
    assertThat(run("mul.lo.s32 r1, r0, 3; sub.s32 r2, r3, r1; st.u32 [d0], r2;").text())
        .isEqualTo("mad.lo.s32 r0, r1, 0xfffffffd, r2; st.u32 [d3], r0");
  }
}
