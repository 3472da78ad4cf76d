package org.simt.compiler.machine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.simt.execute.program.MachineOp.ALU;
import static org.simt.execute.program.MachineOp.GLOBAL_ACCESS;

import org.junit.jupiter.api.Test;
import org.simt.compiler.Snippet;

class PreamblesTest {
  private static Snippet run(String statements) {
    return Snippet.of(statements).after(Preambles::insert);
  }

  @Test
  void onlyTheFirstCopyAfterABarrierIsPadded() {
    assertThat(run("cp.async.cg.shared.global [r0], [d0], 16;".repeat(2)).ops())
        .containsExactly(ALU, ALU, ALU, GLOBAL_ACCESS, GLOBAL_ACCESS);
  }
}
