package org.simt.compiler.analysis;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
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
 * <p>A value is <i>steady</i> if every trip gives the same one while memory stays as it is. A block
 * is steady if every trip passes it, or steady branches alone lead to it. All ways out must be
 * steady branches of steady blocks.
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
          if (loop.header().spins() && isPure(loop, loops, flow)) {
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

  private static boolean isPure(Loop loop, Loops loops, ControlFlow flow) {
    List<BasicBlock> blocks = flow.order().stream().filter(at -> loops.contains(loop, at)).toList();
    if (!blocks.stream().flatMap(at -> at.nodes().stream()).allMatch(PureWaits::isHarmless)) {
      return false;
    }
    Map<BasicBlock, BitSet> varyingAt = carriedRegisters(blocks);
    Set<BasicBlock> afterVarying = new HashSet<>();
    for (BasicBlock block : blocks) {
      boolean steady =
          !afterVarying.contains(block)
              || loop.latches().stream().allMatch(latch -> flow.dominates(block, latch));
      BitSet varying = requireNonNull(varyingAt.get(block));
      block.nodes().forEach(node -> follow(node, steady, varying));
      boolean leavesSteadily = steady && !(block.splits() && readsAny(block.branch(), varying));
      for (BasicBlock successor : block.successors()) {
        BitSet there = varyingAt.get(successor);
        if (there != null) {
          there.or(varying);
        } else if (!leavesSteadily) {
          return false;
        }
        if (!leavesSteadily) {
          afterVarying.add(successor);
        }
      }
    }
    return true;
  }

  /** For each block of a loop, the registers that it may get from an earlier trip. */
  private static Map<BasicBlock, BitSet> carriedRegisters(List<BasicBlock> blocks) {
    Map<BasicBlock, BitSet> carried = new HashMap<>();
    BitSet written = new BitSet();
    for (BasicBlock block : blocks) {
      carried.put(block, new BitSet());
      block.nodes().forEach(node -> Arrays.stream(node.writes()).forEach(written::set));
    }
    for (BasicBlock block : blocks) {
      for (BasicBlock successor : block.successors()) {
        if (successor.index() <= block.index()) {
          carried.replace(successor, (BitSet) written.clone());
        }
      }
    }
    return carried;
  }

  private static void follow(Node node, boolean inSteadyBlock, BitSet varying) {
    boolean varies = !inSteadyBlock || node.readsClock() || readsAny(node, varying);
    for (int register : node.writes()) {
      if (varies || node.replacesResults()) {
        varying.set(register, varies);
      }
    }
  }

  private static boolean readsAny(Node node, BitSet registers) {
    return Arrays.stream(node.reads()).anyMatch(registers::get);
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
