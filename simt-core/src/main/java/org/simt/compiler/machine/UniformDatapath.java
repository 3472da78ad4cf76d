package org.simt.compiler.machine;

import java.util.ArrayDeque;
import java.util.Deque;
import org.simt.compiler.analysis.Divergence;
import org.simt.compiler.analysis.Readers;
import org.simt.compiler.ir.Accesses;
import org.simt.compiler.ir.BasicBlock;
import org.simt.compiler.ir.Node;
import org.simt.compiler.ir.Routine;
import org.simt.execute.isa.Operand;
import org.simt.execute.isa.Operand.LaunchValue;
import org.simt.execute.isa.Operand.Register;
import org.simt.execute.warp.Space;

/**
 * Moves to the uniform datapath the counters that start from constants, and the loads of constant
 * memory that they address. It runs once for a whole warp, so only where the warp is not parted.
 */
public final class UniformDatapath {
  private UniformDatapath() {}

  /** Changes pipes, and no counts. */
  public static void assign(Routine routine, Divergence divergence) {
    boolean[] inLanes = registersInLanes(routine, divergence);
    for (BasicBlock block : routine.blocks()) {
      for (Node node : block.nodes()) {
        boolean loads = node.is("ld") && Accesses.space(node) == Space.CONSTANT;
        boolean uniform = loads || (isScalar(node) && !inLanes[node.writes()[0]]);
        for (int register : node.reads()) {
          uniform &= !inLanes[register];
        }
        if (uniform && (node.reads().length == 0 || !divergence.isParted(block))) {
          node.setCost(Sequence.of("u".repeat(Costs.of(node).size())));
        }
      }
    }
  }

  /** The registers that have a value in each lane, even if it is the same one. */
  private static boolean[] registersInLanes(Routine routine, Divergence divergence) {
    Readers readers = new Readers(routine);
    Deque<Node> pending = new ArrayDeque<>();
    for (BasicBlock block : routine.blocks()) {
      for (Node node : block.nodes()) {
        if (divergence.isParted(block) || !isScalar(node) || divergence.varies(node.writes()[0])) {
          pending.add(node);
        }
      }
    }
    boolean[] inLanes = new boolean[routine.registerCount()];
    while (!pending.isEmpty()) {
      for (int register : pending.pop().writes()) {
        if (!inLanes[register]) {
          inLanes[register] = true;
          pending.addAll(readers.of(register));
        }
      }
    }
    return inLanes;
  }

  private static boolean isScalar(Node node) {
    for (Operand source : node.sources()) {
      if (source instanceof LaunchValue) {
        return false;
      }
    }
    return switch (node.name()) {
      case "mov" -> node.isCopy() && node.operand(0) instanceof Register;
      case "add", "sub", "mul", "mad", "shl", "shr", "and", "or", "xor" ->
          node.isInteger(node.name()) || node.has("wide");
      case "cvt" -> node.isIntegerConversion();
      default -> false;
    };
  }
}
