package org.simt.compiler.schedule;

import java.util.ArrayList;
import java.util.List;
import org.simt.compiler.ir.BasicBlock;
import org.simt.compiler.ir.Node;
import org.simt.compiler.ir.Operands;
import org.simt.compiler.ir.Routine;
import org.simt.execute.isa.Effect;
import org.simt.execute.isa.Opcode;
import org.simt.execute.isa.Operand;
import org.simt.execute.program.MachineOp;
import org.simt.execute.program.Slot;

/**
 * Cuts a node that stands for several machine instructions wherever one waits for the one before,
 * so that the scheduler can fill the wait: the steps of two divisions overlap, as on hardware. The
 * first steps only take time and pass a token on; the last computes the result.
 */
public final class SequenceSplitting {
  private SequenceSplitting() {}

  public static void run(Routine routine) {
    for (BasicBlock block : routine.blocks()) {
      List<Node> nodes = new ArrayList<>();
      for (Node node : block.nodes()) {
        if (isStraight(node)) {
          addFirstSteps(routine, node, nodes);
        }
        nodes.add(node);
      }
      block.setNodes(nodes);
    }
  }

  /** A sequence with a branch to a slow path is blocks of its own to {@code ptxas}. */
  private static boolean isStraight(Node node) {
    return node.effect() == Effect.PURE
        && node.cost().size() > 1
        && node.cost().stream().noneMatch(slot -> slot.op() == MachineOp.BRANCH);
  }

  private static void addFirstSteps(Routine routine, Node node, List<Node> nodes) {
    List<Slot> cost = node.cost();
    List<Operand> inputs = new ArrayList<>(node.sources());
    inputs.addAll(node.awaited());
    inputs.removeIf(input -> Operands.id(input) == Operands.NONE);
    String work = node.is(Opcode.TOKEN) ? node.work() : "step of " + node.form();
    int start = 0;
    for (int end = 1; end < cost.size(); end++) {
      if (cost.get(end).waitsForPrevious()) {
        Operand token = routine.newRegister(Routine.TOKEN_BITS);
        Node step = Node.token(work, part(cost, start, end), node.origin(), token);
        step.setGuard(node.guard());
        step.setOwnsResults(true);
        inputs.forEach(step::await);
        nodes.add(step);
        inputs = List.of(token);
        start = end;
      }
    }
    if (start > 0) {
      inputs.forEach(node::await);
      node.setCost(part(cost, start, cost.size()));
    }
  }

  private static List<Slot> part(List<Slot> cost, int start, int end) {
    List<Slot> part = new ArrayList<>(cost.subList(start, end));
    part.set(0, part.get(0).waiting(false));
    return part;
  }
}
