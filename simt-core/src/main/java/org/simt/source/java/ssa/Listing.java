package org.simt.source.java.ssa;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.simt.source.java.ssa.Value.Role;

/** The instructions that a graph needs, block by block, with moves in place of phis. */
final class Listing {
  private final List<Block> blocks;
  private final Set<Value> needed = new HashSet<>();
  private final Map<Block, List<Step>> steps = new HashMap<>();
  private final Map<Block, List<Step>> closingMoves = new HashMap<>();

  Listing(Graph graph) {
    blocks = graph.blocks();
    markNeeded();
    for (Block block : blocks) {
      steps.put(block, list(block));
    }
    closingMoves.forEach((block, moves) -> steps(block).addAll(moves));
  }

  List<Block> blocks() {
    return blocks;
  }

  List<Step> steps(Block block) {
    return steps.getOrDefault(block, List.of());
  }

  private void markNeeded() {
    Deque<Value> work = new ArrayDeque<>();
    for (Block block : blocks) {
      for (Value value : block.values) {
        if (value.role() == Role.EFFECT) {
          work.add(value);
        }
      }
      if (block.condition != null) {
        work.add(block.condition);
      }
    }
    while (!work.isEmpty()) {
      Value value = work.remove();
      if (needed.add(value)) {
        work.addAll(value.inputs());
      }
    }
  }

  private List<Step> list(Block block) {
    List<Step> list = new ArrayList<>();
    for (Value value : block.values) {
      if (needed.contains(value)) {
        list.add(
            value.role() == Role.PHI
                ? Step.move(value, handOver(value))
                : new Step(value.template(), value, value.inputs(), value.line()));
      }
    }
    return list;
  }

  /**
   * Has each supplier of a phi put its input in a register of their own. So a supplier can do it
   * ahead of a branch that may go elsewhere, and two phis can swap.
   */
  private Value handOver(Value phi) {
    Value carrier = new Value(Role.PHI, phi.kind(), "", List.of(), phi.block(), null);
    for (int i = 0; i < phi.inputs().size(); i++) {
      List<Step> moves =
          closingMoves.computeIfAbsent(phi.suppliers().get(i), block -> new ArrayList<>());
      moves.add(Step.move(carrier, lastCopy(phi.input(i), moves)));
    }
    return carrier;
  }

  /** A copy of a copy is seen to be equal to it, so the two can share a register. */
  private static Value lastCopy(Value value, List<Step> moves) {
    Value last = value;
    for (Step move : moves) {
      if (move.isCopy() && move.inputs().get(0) == last) {
        last = move.result();
      }
    }
    return last;
  }
}
