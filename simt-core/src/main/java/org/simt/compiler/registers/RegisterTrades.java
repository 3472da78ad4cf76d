package org.simt.compiler.registers;

import java.util.List;
import org.simt.compiler.ir.BasicBlock;
import org.simt.compiler.ir.Node;
import org.simt.compiler.ir.Routine;
import org.simt.execute.isa.Decoder;
import org.simt.execute.isa.Opcode;
import org.simt.execute.isa.Operand.Immediate;

/** What {@code ptxas} makes of a kernel's {@code setmaxnreg} instructions. */
public final class RegisterTrades {
  /** A thread's registers are allotted in units of this many. */
  private static final int UNIT = 8;

  private RegisterTrades() {}

  /** Tells each, and the budget, what a thread starts with; or drops them all if nothing says. */
  public static void settle(List<Routine> routines, RegisterBudget budget) {
    List<Node> trades =
        routines.stream()
            .flatMap(routine -> routine.nodes().stream())
            .filter(node -> node.is(Opcode.SETMAXNREG))
            .toList();
    if (trades.isEmpty()) {
      return;
    }
    int stated = budget.stated();
    if (stated == 0) {
      for (Routine routine : routines) {
        for (BasicBlock block : routine.blocks()) {
          block.nodes().removeAll(trades);
        }
      }
      return;
    }
    int most =
        trades.stream()
            .filter(trade -> trade.has("inc"))
            .mapToInt(RegisterTrades::count)
            .max()
            .orElse(stated);
    int atEntry = Math.min(stated, most);
    for (Node trade : trades) {
      if (count(trade) > Routine.alignUp(Math.max(stated, most), UNIT)) {
        throw Decoder.refusal(
            trade.origin().ptx(),
            trade.form().toString(),
            "a thread has at most %d registers, so it cannot go down to %d"
                .formatted(Math.max(stated, most), count(trade)));
      }
      trade.become(trade.form(), trade.operand(0), Immediate.of(Routine.alignUp(atEntry, UNIT)));
    }
    budget.trade(atEntry, most);
  }

  private static int count(Node trade) {
    return (int) ((Immediate) trade.operand(0)).bits();
  }
}
