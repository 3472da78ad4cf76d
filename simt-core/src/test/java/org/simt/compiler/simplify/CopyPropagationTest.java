package org.simt.compiler.simplify;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.simt.compiler.Snippet;
import org.simt.execute.isa.Opcode;

class CopyPropagationTest {
  private static Snippet run(String statements) {
    return Snippet.of(statements).walk(new CopyPropagation()).after(DeadCode::remove);
  }

  @Test
  void parametersAndConstantsBecomeOperands() {
    assertThat(
            run("ld.param.u64 d0, [a]; mov.u32 r0, 7; mov.u32 r1, r0; st.u32 [d0+4], r1;").text())
        .isEqualTo("st.u32 [c[64]+4], 7");
  }

  @Test
  void aCopyOutlivesAChangeOfItsSource() {
    assertThat(run("mov.u32 r1, r0; add.s32 r0, r0, 1; st.v2.u32 [d0], {r0, r1};").text())
        .isEqualTo("mov.u32 r0, r1; add.s32 r1, r1, 1; st.v2.u32 [d2], {r1, r0}");
  }

  @Test
  void aFloatLiteralTravelsAsItsBits() {
    assertThat(run("mov.f32 r0, 1.0; st.u32 [d0], r0;").text())
        .isEqualTo("st.u32 [d0], 0x3f800000");
  }

  @Test
  void aNarrowAddressWraps() {
    assertThat(run("mov.u32 r0, -16; st.shared.u32 [r0+20], r1;").text())
        .isEqualTo("st.shared.u32 [0+4], r0");
  }

  @Test
  void aGuardedCopyStays() {
    assertThat(run("@p0 mov.u32 r1, r0; st.u32 [d0], r1;").count(Opcode.MOV)).isEqualTo(1);
  }
}
