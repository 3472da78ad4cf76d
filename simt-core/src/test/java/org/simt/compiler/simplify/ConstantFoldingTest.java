package org.simt.compiler.simplify;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.simt.compiler.Snippet;
import org.simt.execute.isa.Opcode;

class ConstantFoldingTest {
  private static Snippet run(String statements) {
    return Snippet.of(statements).walk(new ConstantFolding());
  }

  @Test
  void arithmeticOnConstantsWrapsAsTheHardwareDoes() {
    assertThat(run("add.s32 r0, 0x7fffffff, 1;").text()).isEqualTo("mov.b32 r0, 0x80000000");
    assertThat(run("shr.s32 r0, -8, 1;").text()).isEqualTo("mov.b32 r0, 0xfffffffc");
    assertThat(run("mul.wide.s32 d0, -1, 4;").text()).isEqualTo("mov.b64 d0, -4");
  }

  @Test
  void aComparisonFollowsItsType() {
    assertThat(run("setp.lt.s32 p0, -1, 0;").text()).isEqualTo("mov.pred p0, true");
    assertThat(run("setp.lt.u32 p0, -1, 0;").text()).isEqualTo("mov.pred p0, !true");
  }

  @Test
  void anIdentityIsAMove() {
    assertThat(run("mul.lo.s32 r0, 1, r1;").text()).isEqualTo("mov.b32 r0, r1");
    assertThat(run("cvta.to.global.u64 d0, d1;").text()).isEqualTo("mov.b64 d0, d1");
    assertThat(run("not.pred p0, p1;").text()).isEqualTo("mov.pred p0, !p1");
  }

  @Test
  void addingZeroToAFloatIsNoIdentity() {
    assertThat(run("add.f32 f0, f1, 0.0;").count(Opcode.ADD)).isEqualTo(1);
  }
}
