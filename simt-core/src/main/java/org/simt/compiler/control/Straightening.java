package org.simt.compiler.control;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.simt.compiler.analysis.ControlFlow;
import org.simt.compiler.analysis.Loop;
import org.simt.compiler.analysis.Loops;
import org.simt.compiler.ir.BasicBlock;
import org.simt.compiler.ir.Operands;
import org.simt.compiler.ir.Routine;
import org.simt.execute.isa.Opcode;
import org.simt.execute.isa.Operand.Predicate;

/**
 * Removes jumps: it decides branches on constants, goes past empty blocks, joins blocks that always
 * run together, and turns a branch round when its target is the block that follows it.
 */
public final class Straightening {
  /** A cycle of empty blocks never ends. */
  private static final int LONGEST_DETOUR = 16;

  private Straightening() {}

  /** Leaves unconditional jumps to the layout, which adds those that it needs. */
  public static void run(Routine routine) {
    for (BasicBlock block : routine.blocks()) {
      decideBranch(block);
    }
    Edges before = new Edges(new ControlFlow(routine));
    for (BasicBlock block : routine.blocks()) {
      // The cases of a jump table stay apart, or their lanes would no longer diverge.
      if (block.targets().size() < 2) {
        block.mapSuccessors(successor -> pastEmptyBlocks(successor, before));
      }
    }
    ControlFlow flow = new ControlFlow(routine);
    Edges edges = new Edges(flow);
    for (BasicBlock block : flow.order()) {
      edges.extend(block);
    }
    turnBranches(routine, new ControlFlow(routine));
  }

  private static void decideBranch(BasicBlock block) {
    if (block.targets().isEmpty() || !block.branch().is(Opcode.BRA)) {
      return;
    }
    Predicate guard = block.branch().guard();
    if (guard == null || Operands.isConstant(guard)) {
      if (guard == null || !guard.negated()) {
        block.setNext(block.targets().get(0));
      }
      Edges.dropBranch(block);
      block.setTargets(List.of());
      block.setJoin(null);
    }
  }

  private static BasicBlock pastEmptyBlocks(BasicBlock start, Edges edges) {
    BasicBlock block = start;
    for (int steps = 0; steps < LONGEST_DETOUR; steps++) {
      BasicBlock next = block.next();
      if (next == null
          || !block.nodes().isEmpty()
          || edges.isJoin(block)
          || block.spins()
          || block.keepsRolled()) {
        break;
      }
      block = next;
    }
    return block;
  }

  /** Also gives a loop that a branch falls into a block of its own for what is hoisted. */
  private static void turnBranches(Routine routine, ControlFlow flow) {
    Loops loops = new Loops(flow);
    List<BasicBlock> blocks = routine.blocks();
    List<BasicBlock> layout = new ArrayList<>();
    for (int i = 0; i < blocks.size(); i++) {
      BasicBlock block = blocks.get(i);
      layout.add(block);
      if (!block.forks() || i + 1 == blocks.size()) {
        continue;
      }
      BasicBlock following = blocks.get(i + 1);
      if (block.targets().get(0) == following) {
        block.branch().setGuard(Operands.not(requireNonNull(block.branch().guard())));
        block.setTargets(List.of(requireNonNull(block.next())));
        block.setNext(following);
      }
      Loop loop = loops.around(following);
      if (block.next() == following
          && loop != null
          && loop.header() == following
          && loops.before(loop) == block
          && flow.predecessors(following.index()).length == loop.latches().size() + 1) {
        BasicBlock preheader = new BasicBlock();
        preheader.setNext(following);
        block.setNext(preheader);
        layout.add(preheader);
      }
    }
    routine.setBlocks(layout);
  }
}
