package org.simt.compiler.schedule;

import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.simt.compiler.analysis.ControlFlow;
import org.simt.compiler.analysis.Liveness;
import org.simt.compiler.ir.BasicBlock;
import org.simt.compiler.ir.Node;
import org.simt.compiler.ir.Operands;
import org.simt.compiler.ir.Routine;
import org.simt.execute.isa.Operand;

/**
 * Gives a register of its own to each value that lives within one block, so that the reuse of a
 * name, as in an unrolled loop, does not hold instructions in order.
 */
public final class LocalRenaming {
  private final Routine routine;
  private final Liveness liveness;
  private final int[] writesLeft;
  private final BitSet reused = new BitSet();

  private LocalRenaming(Routine routine) {
    this.routine = routine;
    liveness = new Liveness(routine, new ControlFlow(routine));
    writesLeft = new int[routine.registerCount()];
    BitSet written = new BitSet();
    for (Node node : routine.nodes()) {
      for (int register : node.writes()) {
        reused.set(register, written.get(register) && register >= Routine.FIRST_REGISTER);
        written.set(register);
      }
    }
  }

  public static void run(Routine routine) {
    LocalRenaming renaming = new LocalRenaming(routine);
    routine.blocks().forEach(renaming::rename);
  }

  private void rename(BasicBlock block) {
    List<Node> nodes = block.nodes();
    for (Node node : nodes) {
      for (int register : node.writes()) {
        writesLeft[register] += node.replacesResults() ? 1 : 0;
      }
    }
    Map<Integer, Integer> names = new HashMap<>();
    UnaryOperator<Operand> current =
        operand -> {
          Integer name = names.get(Operands.id(operand));
          return name == null ? operand : Operands.renumber(operand, name);
        };
    for (Node node : nodes) {
      if (namesReused(node.reads())) {
        node.mapReads(current);
      }
      for (int register : node.writes()) {
        if (node.replacesResults() && reused.get(register)) {
          if (--writesLeft[register] == 0 && liveness.isLiveOut(register, block)) {
            names.remove(register);
          } else {
            names.put(register, routine.newId(routine.bits(register)));
          }
        }
      }
      if (namesReused(node.writes())) {
        node.mapResults(current);
      }
    }
  }

  private boolean namesReused(int[] registers) {
    for (int register : registers) {
      if (reused.get(register)) {
        return true;
      }
    }
    return false;
  }
}
