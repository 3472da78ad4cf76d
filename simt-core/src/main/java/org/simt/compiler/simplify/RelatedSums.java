package org.simt.compiler.simplify;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.simt.compiler.analysis.Values;
import org.simt.compiler.ir.Node;
import org.simt.execute.isa.Opcode;
import org.simt.execute.isa.Operand;

/**
 * Rewrites {@code (x + c) + y} as {@code (x + y) + c} when {@code x + y} is at hand, so that the
 * copies of an unrolled loop share one address and differ in their offsets.
 */
public final class RelatedSums implements Values.Rule {
  private final Map<List<Operand>, Node> latest = new HashMap<>();

  @Override
  public void apply(Node node, Values values) {
    if (!node.isInteger(Opcode.ADD) || node.guard() != null || node.addsConstant()) {
      return;
    }
    for (int position = 1; position <= 2; position++) {
      Node moved = values.producer(node.operand(position));
      if (moved != null && moved.addsConstant()) {
        Node earlier = latest.get(List.of(moved.operand(1), node.operand(3 - position)));
        // A later rule may have made the earlier sum a move, which no longer reads the operands.
        if (earlier != null
            && earlier.isInteger(Opcode.ADD)
            && earlier.type().bits() == node.type().bits()
            && values.isAvailable(earlier)) {
          node.setOperand(1, earlier.operand(0));
          node.setOperand(2, moved.operand(2));
          return;
        }
      }
    }
    latest.put(List.of(node.operand(1), node.operand(2)), node);
    latest.put(List.of(node.operand(2), node.operand(1)), node);
  }
}
