package org.simt.compiler.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.simt.compiler.SmallKernel;
import org.simt.compiler.ir.Routine;
import org.simt.execute.program.Target;

class ProvenanceTest {
  /** The variable that a store through {@code d0} is held to. */
  private static Target target(String setsD0) {
    Routine routine = SmallKernel.of(setsD0 + " st.u8 [d0], 0;").routine();
    Provenance.mark(routine);
    return SmallKernel.last(routine).target();
  }

  @ParameterizedTest(name = "{1}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          y    | cvta.shared.u64 d0, d2;
          x    | add.u64 d0, d3, d1;
          x    | sub.u64 d0, d1, d3;
          none | sub.u64 d0, d3, d1;
          none | add.u64 d0, d1, d2;
          x    | mad.lo.u64 d0, d3, 4, d1;
          none | mad.lo.u64 d0, d1, 4, d3;
          none | and.b64 d0, d1, -16;
          none | ld.shared.u64 d0, [d1];
          x    | add.u64 d4, d1, 4; selp.u64 d0, d1, d4, p0;
          none | selp.u64 d0, d1, d2, p0;
          x    | mov.u64 d0, d1; L: add.u64 d0, d0, 4; @p0 bra L;
          none | L: mov.u64 d0, d1; mov.u64 d1, d2; @p0 bra L;
          """)
  void anAccessAimsAtAVariableOnlyIfItsAddressCanComeFromNoOther(String variable, String setsD0) {
    Target target =
        target(
            ".shared .b8 x[8], y[8]; mov.u64 d1, x; mov.u64 d2, y; mov.u64 d3, %clock64; "
                + setsD0);
    assertThat(target == null ? "none" : target.name()).isEqualTo(variable);
  }

  /** A signed addition is indexing, and tells nothing of where an array starts. */
  @ParameterizedTest
  @CsvSource({"d3, 0, 16", "d4, 16, 24", "d5, 40, 24", "d6, 0, 64"})
  void aLocalArrayEndsWhereTheNextOfTheDepotStarts(String pointer, long address, long sizeBytes) {
    String arrays =
        ".local .b8 __local_depot0[64]; mov.u64 d1, __local_depot0; cvta.local.u64 d2, d1;"
            + " add.u64 d3, d2, 0; add.u64 d5, d1, 40; add.u64 d4, d2, 16; add.s64 d6, d2, 8;";
    assertThat(target(arrays + " add.u64 d0, " + pointer + ", 4;"))
        .returns(address, Target::address)
        .returns(sizeBytes, Target::sizeBytes);
  }
}
