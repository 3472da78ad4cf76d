package org.simt.compiler.simplify;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.simt.compiler.Snippet;
import org.simt.execute.isa.Opcode;

class OffsetFoldingTest {
  private static Snippet run(String statements) {
    return Snippet.of(statements).walk(new OffsetFolding()).after(DeadCode::remove);
  }

  @Test
  void constantAdditionsBecomeAnOffset() {
    assertThat(run("add.s64 d1, d0, 16; add.s64 d2, d1, -4; st.u32 [d2+8], r0;").text())
        .isEqualTo("st.u32 [d0+20], r1");
  }

  @Test
  void anOffsetHas24Bits() {
    assertThat(run("add.s64 d1, d0, 0x800000; st.u32 [d1], r0;").count(Opcode.ADD)).isEqualTo(1);
  }

  @Test
  void anOverwrittenBaseIsNotUsed() {
    assertThat(run("add.s64 d0, d0, 16; st.u32 [d0], r0;").text())
        .isEqualTo("add.s64 d0, d0, 16; st.u32 [d0], r1");
  }
}
