package org.simt.compiler.control;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.simt.compiler.analysis.ControlFlow;
import org.simt.compiler.ir.BasicBlock;
import org.simt.compiler.ir.Node;
import org.simt.execute.isa.Opcode;

/** Counts what refers to each block, while a pass joins blocks together. */
final class Edges {
  private final int[] entries;
  private final int[] joins;

  Edges(ControlFlow flow) {
    entries = new int[flow.size()];
    joins = new int[flow.size()];
    for (BasicBlock block : flow.order()) {
      entries[block.index()] = flow.predecessors(block.index()).length;
      BasicBlock join = block.join();
      if (join != null && flow.contains(join)) {
        joins[join.index()]++;
      } else {
        block.setJoin(null);
      }
    }
  }

  boolean isJoin(BasicBlock block) {
    return joins[block.index()] > 0;
  }

  /** Whether one edge is all that refers to a block. */
  boolean isPrivate(BasicBlock block) {
    return entries[block.index()] == 1 && !isJoin(block);
  }

  /** Has a block that has taken in its arms go on with no branch. */
  void unfork(BasicBlock block, BasicBlock merge, boolean bothLeadThere) {
    BasicBlock join = block.join();
    if (join != null) {
      joins[join.index()]--;
    }
    if (bothLeadThere) {
      entries[merge.index()]--;
    }
    block.setJoin(null);
    block.setTargets(List.of());
    block.setNext(merge);
  }

  /** Appends to a block each that can only follow it, and leaves those unreachable and empty. */
  void extend(BasicBlock block) {
    for (BasicBlock next = block.next();
        next != null && next != block && block.targets().isEmpty() && isPrivate(next);
        next = block.next()) {
      block.nodes().addAll(next.nodes());
      block.continueAs(next);
      if (next.keepsRolled()) {
        block.keepRolled();
      }
      next.setNodes(new ArrayList<>());
      next.continueAs(new BasicBlock());
    }
  }

  /** Replaces a block's branch with the marker that counts it, if it counts. */
  static void dropBranch(BasicBlock block) {
    Node branch = block.nodes().remove(block.nodes().size() - 1);
    if (branch.has(Node.AS_WRITTEN)) {
      block
          .nodes()
          .add(Node.of(Opcode.WRITTEN.bare(), branch.origin(), requireNonNull(branch.guard())));
    }
  }
}
