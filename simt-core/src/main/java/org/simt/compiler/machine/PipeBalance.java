package org.simt.compiler.machine;

import static org.simt.execute.program.Mnemonic.IMAD;
import static org.simt.execute.program.Mnemonic.IMAD_IADD;
import static org.simt.execute.program.Mnemonic.IMAD_MOV;
import static org.simt.execute.program.Mnemonic.IMAD_SHL;
import static org.simt.execute.program.Mnemonic.VIADD;

import java.util.ArrayList;
import java.util.List;
import org.simt.compiler.cost.Costs;
import org.simt.compiler.ir.Architecture;
import org.simt.compiler.ir.BasicBlock;
import org.simt.compiler.ir.Node;
import org.simt.compiler.ir.Routine;
import org.simt.compiler.ir.Sequence;
import org.simt.execute.isa.Opcode;
import org.simt.execute.isa.Operand.Immediate;
import org.simt.execute.program.MachineOp;
import org.simt.execute.program.Mnemonic;
import org.simt.execute.program.Pipe;
import org.simt.execute.program.Slot;

/**
 * Gives moves, additions and constant left shifts to the FMA pipe, as IMAD or VIADD, in a block
 * that would otherwise use the ALU more.
 */
public final class PipeBalance {
  private PipeBalance() {}

  /** Balances each block by itself. */
  public static void run(Routine routine, Architecture target) {
    for (BasicBlock block : routine.blocks()) {
      List<Node> movable = new ArrayList<>();
      int excess = 0;
      for (Node node : block.nodes()) {
        List<Slot> cost = Costs.of(node);
        for (Slot slot : cost) {
          Pipe pipe = slot.op().pipe();
          excess += pipe == Pipe.ALU ? 1 : pipe == Pipe.FMA ? -1 : 0;
        }
        if (cost.size() == 1
            && cost.get(0).op() == MachineOp.ALU
            && isProductAndSum(node)
            && (target.isHopper() || !node.addsConstant())) {
          movable.add(node);
        }
      }
      // Each one moved narrows the gap by two. They are spread through the block.
      int moves = Math.min((excess + 1) / 2, movable.size());
      for (int i = 0; i < moves; i++) {
        Node moved = movable.get((int) ((long) i * movable.size() / moves));
        moved.setCost(Sequence.issue(onFmaPipe(moved)));
      }
    }
  }

  private static Mnemonic onFmaPipe(Node node) {
    return switch (node.opcode()) {
      case MOV -> IMAD_MOV;
      case MAD -> IMAD;
      case SHL -> IMAD_SHL;
      case ADD, SUB, NEG -> node.addsConstant() ? VIADD : IMAD_IADD;
      default -> throw node.opcode().unexpected();
    };
  }

  /** {@link Fusion} has set the cost of an addition that does more, and only the ALU can run it. */
  private static boolean isProductAndSum(Node node) {
    return node.isCopy()
        || node.isInteger(Opcode.MAD)
        || (node.isInteger(Opcode.SHL) && node.operand(2) instanceof Immediate)
        || (!node.hasCost()
            && (node.isInteger(Opcode.ADD)
                || node.isInteger(Opcode.SUB)
                || node.isInteger(Opcode.NEG)));
  }
}
