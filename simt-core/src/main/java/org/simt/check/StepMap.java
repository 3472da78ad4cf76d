package org.simt.check;

import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.simt.execute.program.Instruction;
import org.simt.execute.program.Program;
import org.simt.execute.program.WrittenStep;

/** Leads from the pcs of the program that runs to those of the same kernel compiled as written. */
final class StepMap {
  private static final WrittenStep[] NONE = {};

  private final WrittenStep[][] steps;
  private final int[] writtenPcs;
  private final BitSet firstHalves = new BitSet();

  /** For each pc, the step that is first as written among those from there on. */
  private final WrittenStep[] firstAhead;

  StepMap(Program running, Program asWritten) {
    Map<Integer, Integer> pcs = new HashMap<>();
    int numbers = 0;
    for (int pc = 0; pc < asWritten.instructions().size(); pc++) {
      for (WrittenStep step : asWritten.instructions().get(pc).written()) {
        pcs.put(step.number(), pc);
        numbers = Math.max(numbers, step.number() + 1);
      }
    }
    WrittenStep end = new WrittenStep(numbers, Long.MAX_VALUE, null, 0, false);
    pcs.put(numbers, asWritten.instructions().size());
    writtenPcs = new int[numbers + 1];
    pcs.forEach((number, pc) -> writtenPcs[number] = pc);

    List<Instruction> code = running.instructions();
    steps = new WrittenStep[code.size()][];
    firstAhead = new WrittenStep[code.size() + 1];
    firstAhead[code.size()] = end;
    for (int pc = code.size() - 1; pc >= 0; pc--) {
      steps[pc] = code.get(pc).written().toArray(NONE);
      firstAhead[pc] = firstAhead[pc + 1];
      for (WrittenStep step : steps[pc]) {
        firstAhead[pc] = step.rank() < firstAhead[pc].rank() ? step : firstAhead[pc];
      }
    }
    findFirstHalves(code);
  }

  /** Those of one statement share their origin. */
  @SuppressWarnings("ReferenceEquality")
  private void findFirstHalves(List<Instruction> code) {
    for (int pc = code.size() - 1, next = pc; pc >= 0; pc--) {
      Instruction half = code.get(pc);
      firstHalves.set(
          pc,
          half.origin() == code.get(next).origin() && !half.form().equals(code.get(next).form()));
      next = steps[pc].length > 0 ? pc : next;
    }
  }

  /**
   * Whether a step is only part of the next as written, as the fence of an arrival's release is.
   */
  boolean belongsToNext(int pc) {
    return firstHalves.get(pc);
  }

  WrittenStep[] at(int pc) {
    return steps[pc];
  }

  int writtenPc(WrittenStep step) {
    return writtenPcs[step.number()];
  }

  /**
   * Lanes at this pc have made all the steps of their block that rank below this, or skipped them.
   */
  long rankReached(int pc) {
    return firstAhead[pc].rank();
  }

  /** The written pc of the next step of lanes that are at this pc. */
  int writtenPcFrom(int pc) {
    return writtenPc(firstAhead[pc]);
  }
}
