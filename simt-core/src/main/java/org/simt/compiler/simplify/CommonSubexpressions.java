package org.simt.compiler.simplify;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.simt.compiler.analysis.Values;
import org.simt.compiler.ir.Accesses;
import org.simt.compiler.ir.Node;
import org.simt.execute.isa.Effect;
import org.simt.execute.isa.Opcode;
import org.simt.execute.isa.Operand.Predicate;
import org.simt.execute.isa.Operand.Register;

/** Turns a node into a move when an earlier one has computed the same value. */
public final class CommonSubexpressions implements Values.Rule {
  private final Map<List<Object>, Node> latest = new HashMap<>();

  @Override
  public void apply(Node node, Values values) {
    boolean repeatable =
        node.effect() == Effect.PURE || (Accesses.readsUnchanging(node) && !node.isRemovedLoad());
    if (!repeatable || node.guard() != null || node.isCopy() || !hasMovableResult(node)) {
      return;
    }
    List<Object> expression = new ArrayList<>(node.operands());
    expression.set(0, node.operand(0) instanceof Register result ? result.bits() : 1);
    expression.add(node.form());
    Node earlier = latest.get(expression);
    if (earlier != null && values.isAvailable(earlier)) {
      if (node.is(Opcode.LD)) {
        // The checker still wants to see it, as it does any load whose value is dead.
        values.insertDeadCopy(node);
      }
      node.becomeMove(earlier.operand(0));
    } else {
      latest.put(expression, node);
    }
  }

  private static boolean hasMovableResult(Node node) {
    return node.writes().length == 1
        && (node.operand(0) instanceof Predicate
            || (node.operand(0) instanceof Register result && result.bits() >= Short.SIZE));
  }
}
