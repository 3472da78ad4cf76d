package org.simt.compiler.simplify;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.simt.compiler.analysis.ControlFlow;
import org.simt.compiler.analysis.Definitions;
import org.simt.compiler.analysis.Liveness;
import org.simt.compiler.ir.BasicBlock;
import org.simt.compiler.ir.Node;
import org.simt.compiler.ir.Operands;
import org.simt.compiler.ir.Routine;
import org.simt.compiler.ir.Sequence;
import org.simt.execute.isa.Effect;

/**
 * Removes the moves that a register allocator would: those whose source can live in the result's
 * register.
 */
public final class MoveElimination {
  private final Definitions definitions;
  private final Liveness liveness;

  /** The position, counted through the whole routine, of each register's last read or write. */
  private final int[] touchedAt;

  private final int[] writtenAt;

  /** For each stable register whose move has gone, the node that writes it now. */
  private final Map<Integer, Node> absorbed = new HashMap<>();

  private int blockStart = 1;

  private MoveElimination(Routine routine) {
    ControlFlow flow = new ControlFlow(routine);
    definitions = new Definitions(routine, flow);
    liveness = new Liveness(routine, flow, Node::machineReads);
    touchedAt = new int[routine.registerCount()];
    writtenAt = new int[routine.registerCount()];
  }

  /** Has a value computed straight into its copy, or else makes the copy free if it dies there. */
  public static void run(Routine routine) {
    MoveElimination coalescing = new MoveElimination(routine);
    for (BasicBlock block : routine.blocks()) {
      coalescing.coalesce(block);
    }
  }

  private void coalesce(BasicBlock block) {
    List<Node> nodes = block.nodes();
    List<Node> kept = new ArrayList<>(nodes.size());
    for (int i = 0; i < nodes.size(); i++) {
      Node node = nodes.get(i);
      if (!copiesRegister(node) || !retarget(node)) {
        kept.add(node);
        for (int register : node.reads()) {
          touchedAt[register] = blockStart + i;
        }
        for (int register : node.writes()) {
          touchedAt[register] = blockStart + i;
          writtenAt[register] = blockStart + i;
        }
      }
    }
    blockStart += nodes.size();
    block.setNodes(kept);
    freeLastCopies(block);
  }

  private boolean retarget(Node copy) {
    int source = Operands.id(copy.operand(1));
    int result = Operands.id(copy.operand(0));
    Node writer = absorbed.getOrDefault(source, definitions.of(copy.operand(1)));
    if (writer == null
        || copy.guard() != null
        || writer.guard() != null
        || !writer.operand(0).equals(copy.operand(1))
        || writer.effect() != Effect.PURE
        || definitions.uses(source) != 1
        || writtenAt[source] < blockStart
        || touchedAt[result] > writtenAt[source]) {
      return false;
    }
    writer.setOperand(0, copy.operand(0));
    if (definitions.isStable(result)) {
      absorbed.put(result, writer);
    }
    touchedAt[result] = writtenAt[source];
    writtenAt[result] = writtenAt[source];
    return true;
  }

  private void freeLastCopies(BasicBlock block) {
    Set<Integer> copied = new HashSet<>();
    Set<Integer> overwritten = new HashSet<>();
    for (int i = block.nodes().size() - 1; i >= 0; i--) {
      Node node = block.nodes().get(i);
      if (copiesRegister(node) && node.guard() == null) {
        int source = Operands.id(node.operand(1));
        boolean dies = !overwritten.contains(source) && !liveness.isLiveOut(source, block);
        if (dies && copied.add(source)) {
          node.setCost(Sequence.FREE);
        }
      }
      for (int register : node.writes()) {
        overwritten.add(register);
      }
    }
  }

  private static boolean copiesRegister(Node node) {
    return node.isCopy() && Operands.id(node.operand(1)) != Operands.NONE;
  }
}
