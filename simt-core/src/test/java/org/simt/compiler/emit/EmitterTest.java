package org.simt.compiler.emit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.simt.compiler.CostedRoutine;
import org.simt.compiler.ir.Routine;
import org.simt.compiler.schedule.SequenceSplitting;
import org.simt.execute.program.Instruction;
import org.simt.execute.program.Listing;
import org.simt.execute.program.Program;

class EmitterTest {
  private static Program emit(Routine routine) {
    return Emitter.emit(List.of(routine), 0, 8);
  }

  @Test
  void aChainOfValuesNeedsOneRow() {
    String chain = "mov.u32 %r0, 1; neg.s32 %r1, %r0; neg.s32 %r2, %r1; neg.s32 %r3, %r2;";

    assertThat(emit(CostedRoutine.of(chain)).instructions().get(3).text())
        .isEqualTo("neg.s32 r0, r0");
  }

  @Test
  void nothingWaitsForTheUnreadPartOfALoad() {
    String statements = "ld.global.v2.u32 {%r0, %r1}, [%a]; mov.u32 %r2, 1; add.u32 %r3, %r0, %r2;";

    List<Instruction> code = emit(CostedRoutine.of(statements)).instructions();

    assertThat(code.get(0).writes()).hasSize(2).doesNotContain(code.get(1).writes());
  }

  @Test
  void aListingNamesTheStepsOfAnInstructionAndWhereBranchesGo() {
    Routine routine = CostedRoutine.of("AGAIN: add.s64 %a, %a, 4; @%p0 bra AGAIN;");
    SequenceSplitting.run(routine);

    assertThat(Listing.of(emit(routine), 8, true).replaceAll(" +", " "))
        .startsWith("k: 4 machine instructions, 8 registers (estimated)")
        .containsSubsequence(
            "(step of add.s64) t0 IADD3", "add.s64 d0, d0, 4 after t0 IMAD.X", "@p2 bra 0 BRA");
  }
}
