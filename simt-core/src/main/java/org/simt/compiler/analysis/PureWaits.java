package org.simt.compiler.analysis;

import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.simt.compiler.ir.BasicBlock;
import org.simt.compiler.ir.Node;
import org.simt.compiler.ir.Routine;
import org.simt.execute.isa.Effect;
import org.simt.execute.isa.Family;
import org.simt.execute.isa.Opcode;

/**
 * The spin loops that only a change of memory can end. Such a loop writes no memory. It may count
 * its tries and read a clock to back off, as libcu++'s waits do, but neither decides its exit.
 *
 * <p>A value is <i>steady</i> if every trip gives the same one while memory stays as it is, and a
 * block if steady branches alone lead to it. All ways out must be steady branches of steady blocks.
 */
public final class PureWaits {
  private final Map<BasicBlock, List<BasicBlock>> latchesByHeader = new HashMap<>();

  /** Finds them in routines that no pass will change again. */
  public PureWaits(List<Routine> routines) {
    for (Routine routine : routines) {
      if (routine.blocks().stream().anyMatch(BasicBlock::spins)) {
        ControlFlow flow = new ControlFlow(routine);
        Loops loops = new Loops(flow);
        for (Loop loop : loops.all()) {
          if (loop.header().spins()
              && isPure(flow.order().stream().filter(at -> loops.contains(loop, at)).toList())) {
            latchesByHeader.put(loop.header(), loop.latches());
          }
        }
      }
    }
  }

  /** Whether a jump starts another trip of one. */
  public boolean repeats(BasicBlock from, BasicBlock to) {
    return latchesByHeader.getOrDefault(to, List.of()).contains(from);
  }

  /** A loop's blocks are given in reverse postorder. */
  private static boolean isPure(List<BasicBlock> blocks) {
    // The registers that are not steady at the start of each block.
    Map<BasicBlock, BitSet> varyingAt = new HashMap<>();
    BitSet written = new BitSet();
    for (BasicBlock block : blocks) {
      varyingAt.put(block, new BitSet());
      for (Node node : block.nodes()) {
        if (!isHarmless(node)) {
          return false;
        }
        for (int register : node.writes()) {
          written.set(register);
        }
      }
    }
    for (BasicBlock block : blocks) {
      for (BasicBlock successor : block.successors()) {
        if (successor.index() <= block.index()) {
          varyingAt.computeIfPresent(successor, (header, none) -> (BitSet) written.clone());
        }
      }
    }
    Set<BasicBlock> unsteady = new HashSet<>();
    for (BasicBlock block : blocks) {
      BitSet varying = varyingAt.getOrDefault(block, written);
      block.nodes().forEach(node -> follow(node, varying));
      boolean steady =
          !unsteady.contains(block) && !(block.splits() && readsAny(block.branch(), varying));
      for (BasicBlock successor : block.successors()) {
        BitSet there = varyingAt.get(successor);
        if (there != null) {
          there.or(varying);
        } else if (!steady) {
          return false;
        }
        if (!steady && successor.index() > block.index()) {
          unsteady.add(successor);
        }
      }
    }
    return true;
  }

  private static void follow(Node node, BitSet varying) {
    boolean varies = node.readsClock() || readsAny(node, varying);
    for (int register : node.writes()) {
      if (varies || node.replacesResults()) {
        varying.set(register, varies);
      }
    }
  }

  private static boolean readsAny(Node node, BitSet registers) {
    for (int register : node.reads()) {
      if (registers.get(register)) {
        return true;
      }
    }
    return false;
  }

  private static boolean isHarmless(Node node) {
    return node.effect() == Effect.PURE
        || node.family() == Family.INTERNAL
        || node.family() == Family.ORDER
        || node.readsClock()
        || node.is(Opcode.BRA)
        || node.is(Opcode.NANOSLEEP)
        || node.is(Opcode.LD)
        || node.has("try_wait")
        || node.has("test_wait");
  }
}
