package org.simt.compiler.simplify;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.simt.compiler.Snippet;
import org.simt.execute.isa.Opcode;

class DeadCodeTest {
  private static Snippet run(String statements) {
    return Snippet.of(statements).after(DeadCode::remove);
  }

  @Test
  void aCounterThatOnlyFeedsItselfIsRemoved() {
    assertThat(run("L: add.s32 r0, r0, 1; @p0 bra L;").count(Opcode.ADD)).isEqualTo(0);
  }

  @Test
  void onlyAPlainLoadIsRemoved() {
    assertThat(run("ld.u32 r0, [d0]; ld.volatile.u32 r1, [d0];").text())
        .isEqualTo("ld.volatile.u32 r0, [d1]");
  }

  @Test
  void anAtomicWhoseResultIsNotReadIsAReduction() {
    assertThat(run("atom.global.add.u32 r0, [d0], 1;").text())
        .isEqualTo("red.global.add.u32 [d0], 1");
    assertThat(run("atom.global.exch.b32 r0, [d0], 1;").count(Opcode.ATOM)).isEqualTo(1);
  }
}
