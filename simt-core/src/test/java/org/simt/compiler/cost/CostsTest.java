package org.simt.compiler.cost;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.simt.compiler.Snippet;

class CostsTest {
  /** The sequences are those of {@code ptxas} 13, and {@code >} is a wait for the one before. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          fma.rn.f64 d0, d1, d2, d3            | DFMA
          mul.hi.s32 r0, r1, r2                | IMAD.HI
          mul24.lo.s32 r0, r1, r2              | SGXT SGXT > IMAD
          min.s64 d0, d1, d2                   | ISETP > ISETP > SEL SEL
          bfe.u32 r0, r1, 4, 9                 | SHF > SGXT
          sin.approx.f32 f0, f1                | FMUL > MUFU.SIN
          lg2.approx.f32 f0, f1                | FSETP > FMUL > MUFU.LG2 > FADD
          div.approx.ftz.f32 f0, f1, f2        | MUFU.RCP > FMUL
          cvt.rn.f32.s32 f0, r1                | I2FP
          cvt.rm.f32.s32 f0, r1                | I2F
          cvt.rni.f32.f32 f0, f1               | FRND
          mov.u32 r0, %clock                   | CS2R
          ld.u32 r0, [d0]                      | LD
          st.local.u32 [d0], r0                | STL
          red.global.add.u32 [d0], r0          | REDG
          ld.acquire.gpu.global.u32 r0, [d0]   | LDG CCTL.IVALL
          st.release.gpu.global.u32 [d0], r0   | MEMBAR > ERRBAR CGAERRBAR STG
          bar.red.popc.u32 r0, 0, p0           | BAR > B2R
          """)
  void anInstructionCostsItsMachineCode(String statement, String code) {
    assertThat(
            Costs.of(Snippet.of(statement + ";").routine().nodes().get(0)).stream()
                .map(slot -> (slot.waitsForPrevious() ? "> " : "") + slot.mnemonic())
                .collect(joining(" ")))
        .isEqualTo(code);
  }
}
