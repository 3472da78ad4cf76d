package org.simt.compiler.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.simt.compiler.CostedRoutine;
import org.simt.compiler.ir.Routine;
import org.simt.compiler.registers.Pressure;
import org.simt.execute.program.MachineOp;
import org.simt.execute.program.Slot;

class SequenceSplittingTest {
  private static List<MachineOp> machineCode(Routine routine) {
    return routine.nodes().stream().flatMap(node -> node.cost().stream()).map(Slot::op).toList();
  }

  @Test
  void theMachineInstructionsStayTheSame() {
    Routine routine = CostedRoutine.of("div.u32 %r0, %r1, %r2; ex2.approx.f32 %f0, %f0;");
    List<MachineOp> whole = machineCode(routine);

    SequenceSplitting.run(routine);

    assertThat(machineCode(routine)).isEqualTo(whole);
    assertThat(routine.nodes())
        .flatMap(node -> node.cost().stream().map(Slot::waitsForPrevious).toList())
        .containsOnly(false);
  }

  @Test
  void theStepsOfTwoExponentialsOverlap() {
    Routine routine = CostedRoutine.of("ex2.approx.f32 %f0, %f0;\n ex2.approx.f32 %f1, %f1;\n");

    SequenceSplitting.run(routine);
    ListScheduler.run(routine, Pressure.of(routine), 29);

    assertThat(CostedRoutine.lines(routine)).containsExactly(1, 2, 1, 2, 1, 2, 1, 2);
  }
}
