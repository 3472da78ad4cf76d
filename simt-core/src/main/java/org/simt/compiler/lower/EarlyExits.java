package org.simt.compiler.lower;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.simt.compiler.ir.BasicBlock;
import org.simt.compiler.ir.Node;
import org.simt.compiler.ir.Routine;
import org.simt.execute.isa.Opcode;

/**
 * Ends a thread where it decides to end. A branch to a bare {@code exit} becomes a guarded exit,
 * and a block that only leads to one gets its own, so that no lanes wait for others merely to
 * leave.
 */
final class EarlyExits {
  /**
   * Compilers put a few labels and jumps before the last {@code ret}; a cycle of them never ends.
   */
  private static final int LONGEST_DETOUR = 16;

  private EarlyExits() {}

  static void run(Routine routine) {
    List<BasicBlock> blocks = new ArrayList<>();
    for (BasicBlock block : routine.blocks()) {
      blocks.add(block);
      if (block.targets().size() == 1
          && block.branch().is(Opcode.BRA)
          && exitAt(block.targets().get(0)) != null) {
        Node branch = block.branch();
        branch.become(branch.form().as(Opcode.EXIT));
        block.setTargets(List.of());
      }
      Node exit = exitAt(block.next());
      if (exit != null && block.targets().isEmpty()) {
        block.nodes().add(exit.copy());
        block.setNext(null);
      } else if (exit != null) {
        BasicBlock own = new BasicBlock();
        own.nodes().add(exit.copy());
        block.setNext(own);
        blocks.add(own);
      }
    }
    routine.setBlocks(blocks);
  }

  private static @Nullable Node exitAt(@Nullable BasicBlock start) {
    BasicBlock block = start;
    for (int steps = 0; block != null && steps < LONGEST_DETOUR; steps++) {
      if (block.nodes().isEmpty()) {
        block = block.next();
        continue;
      }
      Node first = block.nodes().get(0);
      if (first.guard() == null && first.is(Opcode.EXIT)) {
        return first;
      }
      block = first.guard() == null && first.is(Opcode.BRA) ? block.targets().get(0) : null;
    }
    return null;
  }
}
