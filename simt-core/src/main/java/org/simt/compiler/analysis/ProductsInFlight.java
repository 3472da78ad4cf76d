package org.simt.compiler.analysis;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.simt.compiler.ir.BasicBlock;
import org.simt.compiler.ir.Node;
import org.simt.compiler.ir.Operands;
import org.simt.compiler.ir.Routine;
import org.simt.execute.isa.Opcode;
import org.simt.execute.isa.Operand;
import org.simt.execute.isa.Operand.Immediate;
import org.simt.execute.isa.Operand.Register;

/**
 * Which registers a {@code wgmma} may still be using. Each has an age: the fewest groups that can
 * have been committed since, its own among them.
 */
public final class ProductsInFlight {
  private ProductsInFlight() {}

  /** The registers that any of a routine's products uses. */
  public static BitSet usedIn(Routine routine) {
    BitSet used = new BitSet();
    for (Node node : routine.nodes()) {
      if (node.is(Opcode.WGMMA_MMA_ASYNC)) {
        Arrays.stream(usedBy(node)).forEach(used::set);
      }
    }
    return used;
  }

  /** A product's accumulators, and the words that hold its A and its metadata. */
  private static int[] usedBy(Node product) {
    List<Operand> leaves = new ArrayList<>();
    product.operands().forEach(operand -> Operands.addLeaves(operand, leaves));
    return leaves.stream()
        .filter(leaf -> leaf instanceof Register register && !register.isWide())
        .mapToInt(Operands::id)
        .toArray();
  }

  /**
   * Has each wait read the registers that are in use when it comes. They then stay live until it,
   * so no pass gives them to another value, or writes them early.
   */
  public static void holdUntilWaits(Routine routine) {
    if (routine.nodes().stream().noneMatch(node -> node.is(Opcode.WGMMA_MMA_ASYNC))) {
      return;
    }
    ControlFlow flow = new ControlFlow(routine);
    List<Map<Integer, Integer>> entering = agesEntering(flow);
    for (BasicBlock block : flow.order()) {
      Map<Integer, Integer> ages = entering.get(block.index());
      for (Node node : block.nodes()) {
        if (node.is(Opcode.WGMMA_WAIT_GROUP)) {
          ages.keySet().forEach(id -> node.await(new Register(id, routine.bits(id))));
        }
        pass(node, ages);
      }
    }
  }

  private static List<Map<Integer, Integer>> agesEntering(ControlFlow flow) {
    List<Map<Integer, Integer>> entering = new ArrayList<>();
    for (int block = 0; block < flow.size(); block++) {
      entering.add(new TreeMap<>());
    }
    BitSet stale = new BitSet();
    stale.set(0, flow.size());
    for (int block = 0; block >= 0; block = stale.nextSetBit(0)) {
      stale.clear(block);
      Map<Integer, Integer> ages = new TreeMap<>(entering.get(block));
      flow.block(block).nodes().forEach(node -> pass(node, ages));
      for (int successor : flow.successors(block)) {
        Map<Integer, Integer> known = entering.get(successor);
        for (Map.Entry<Integer, Integer> age : ages.entrySet()) {
          if (age.getValue() < known.getOrDefault(age.getKey(), Integer.MAX_VALUE)) {
            known.put(age.getKey(), age.getValue());
            stale.set(successor);
          }
        }
      }
    }
    return entering;
  }

  private static void pass(Node node, Map<Integer, Integer> ages) {
    if (node.is(Opcode.WGMMA_MMA_ASYNC)) {
      for (int register : usedBy(node)) {
        ages.put(register, 0);
      }
    } else if (node.is(Opcode.WGMMA_COMMIT_GROUP) && node.guard() == null) {
      ages.replaceAll((register, age) -> age + 1);
    } else if (node.is(Opcode.WGMMA_WAIT_GROUP) && node.guard() == null) {
      long unfinished = ((Immediate) node.operand(0)).bits();
      ages.values().removeIf(age -> age > unfinished);
    }
  }
}
