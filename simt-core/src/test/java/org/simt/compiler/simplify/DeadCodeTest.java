package org.simt.compiler.simplify;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.simt.compiler.Snippet;
import org.simt.compiler.ir.Node;
import org.simt.execute.isa.Opcode;
import org.simt.execute.program.MachineOp;

class DeadCodeTest {
  private static Snippet run(String statements) {
    return Snippet.of(statements).after(DeadCode::remove);
  }

  @Test
  void aCounterThatOnlyFeedsItselfIsRemoved() {
    assertThat(run("L: add.s32 r0, r0, 1; @p0 bra L;").count(Opcode.ADD)).isEqualTo(0);
  }

  @Test
  void onlyAPlainLoadIsRemovedAndItLeavesAFreeNode() {
    Snippet snippet = run("ld.u32 r0, [d0]; ld.volatile.u32 r1, [d0];");
    assertThat(snippet.routine().nodes())
        .map(Node::isRemovedLoad)
        .containsExactly(true, false, false);
    assertThat(snippet.ops()).containsExactly(MachineOp.GLOBAL_ACCESS);
  }

  @Test
  void whatOnlyARemovedLoadNeedsCostsNothing() {
    assertThat(
            run("ld.u64 d1, [d0]; xor.b64 d2, d1, 8; ld.u32 r0, [d2];")
                .after(DeadCode::waiveCheckArithmetic)
                .ops())
        .isEmpty();
  }

  @Test
  void anAtomicWhoseResultIsNotReadIsAReduction() {
    assertThat(run("atom.global.add.u32 r0, [d0], 1;").text())
        .isEqualTo("red.global.add.u32 [d0], 1");
    assertThat(run("atom.global.exch.b32 r0, [d0], 1;").count(Opcode.ATOM)).isEqualTo(1);
  }
}
