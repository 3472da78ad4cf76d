package org.simt.compiler.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.simt.compiler.SmallKernel;
import org.simt.compiler.ir.Routine;
import org.simt.execute.isa.Operand;

class LowBitsTest {
  /** {@code r0} is unknown, {@code r4} is a multiple of 4, and {@code r8} is 4 past one of 16. */
  private static final String START = "shl.b32 r4, r0, 2; mad.lo.u32 r8, r0, 16, 4; ";

  @ParameterizedTest(name = "{2}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
           1 |  0 | mov.u32 r1, r0;
          16 |  0 | mov.u32 r1, 64;
           4 |  0 | mov.u32 r1, r8;
          16 | 12 | mov.u32 r1, r8;
           8 |  0 | add.u32 r1, r8, r8;
           4 |  0 | add.u32 r1, r8, r4;
          16 |  0 | sub.u32 r1, r8, 20;
           8 |  0 | mul.lo.u32 r1, r4, 6;
           4 |  0 | mul.lo.u32 r1, r0, r8;
          16 |  4 | mul.lo.u32 r1, r8, 3;
           1 |  0 | mul.hi.u32 r1, r4, r4;
           1 |  0 | add.sat.s32 r1, r4, r4;
           1 |  0 | add.f32 r1, r4, r4;
           1 |  0 | shr.u32 r1, r4, 1;
           4 |  0 | shl.b32 r1, r4, r0;
           8 |  0 | and.b32 r1, r0, -8;
           2 |  0 | or.b32 r1, r4, 2;
           8 |  4 | selp.b32 r1, r8, 12, p0;
           1 |  0 | ld.shared.u32 r1, [r4];
           1 |  0 | @p0 mov.u32 r1, 16;
           8 |  0 | mov.u32 r2, 0; L: mov.u32 r1, r2; add.u32 r2, r2, 24; @p0 bra L;
          """)
  void anAddressIsAlignedAsFarAsItsArithmeticProves(int alignment, int offset, String setsR1) {
    Routine routine =
        SmallKernel.of(START + setsR1 + " st.shared.u8 [r1+" + offset + "], 0;").routine();
    LowBits bits = new LowBits(routine, new ControlFlow(routine));
    assertThat(bits.alignment((Operand.Address) SmallKernel.last(routine).operand(0)))
        .isEqualTo(alignment);
  }
}
