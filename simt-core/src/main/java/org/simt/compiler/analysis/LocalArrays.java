package org.simt.compiler.analysis;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.TreeSet;
import org.simt.compiler.ir.Node;
import org.simt.execute.isa.Opcode;
import org.simt.execute.isa.Operand;
import org.simt.execute.program.Target;

/**
 * Tells a function's local arrays apart, which nvcc and clang put into one variable. They take each
 * array's address with an {@code add.u64} of a constant to that variable's, and index with {@code
 * add.s64}. So an array ends no later than where the next such constant points.
 */
final class LocalArrays {
  private LocalArrays() {}

  /** Gives each node that takes an array's address that array as its target. */
  static void mark(List<Node> nodes) {
    Target depot = null;
    BitSet depotRegisters = new BitSet();
    List<Node> takers = new ArrayList<>();
    for (Node node : nodes) {
      Target named = node.target();
      if (node.is(Opcode.MOV) && named != null && named.name().equals(Target.LOCAL_ARRAYS)) {
        depot = named;
        hold(depotRegisters, node);
      } else if (node.is(Opcode.CVTA) && readsDepot(node, depotRegisters)) {
        hold(depotRegisters, node);
      } else if (node.is(Opcode.ADD)
          && node.has("u64")
          && readsDepot(node, depotRegisters)
          && node.operand(2) instanceof Operand.Immediate) {
        takers.add(node);
      }
    }
    if (depot != null) {
      split(depot, takers);
    }
  }

  private static void split(Target depot, List<Node> takers) {
    TreeSet<Long> starts = new TreeSet<>(List.of(depot.sizeBytes()));
    takers.forEach(node -> starts.add(startOf(node)));
    for (Node node : takers) {
      long start = startOf(node);
      Long end = starts.higher(start);
      if (start >= 0 && end != null && end <= depot.sizeBytes()) {
        node.setTarget(
            new Target(
                "a local array",
                depot.space(),
                depot.address() + start,
                end - start,
                depot.isInFrame(),
                false));
      }
    }
  }

  private static long startOf(Node taker) {
    return ((Operand.Immediate) taker.operand(2)).bits();
  }

  private static void hold(BitSet registers, Node node) {
    if (node.operand(0) instanceof Operand.Register result) {
      registers.set(result.index());
    }
  }

  private static boolean readsDepot(Node node, BitSet depotRegisters) {
    return node.operand(1) instanceof Operand.Register source && depotRegisters.get(source.index());
  }
}
