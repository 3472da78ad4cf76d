package org.simt.compiler.emit;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.simt.compiler.ir.Accesses;
import org.simt.compiler.ir.Mark;
import org.simt.compiler.ir.Node;
import org.simt.execute.isa.ConstantPool;
import org.simt.execute.isa.Operand;
import org.simt.execute.isa.Operand.Address;
import org.simt.execute.isa.Operation;
import org.simt.execute.isa.decode.InstructionSet;
import org.simt.execute.program.WrittenStep;
import org.simt.execute.warp.Registers;

/** Turns a node's marks into steps, with each access that a pass removed, merged or aggregated. */
final class WrittenSteps {
  private WrittenSteps() {}

  /** The steps of a node whose registers are rows by now. */
  static List<WrittenStep> of(Node node, int guard, ConstantPool constants) {
    List<WrittenStep> steps = new ArrayList<>();
    for (Mark mark : node.marks()) {
      Node access = accessAsWritten(node, steps.size());
      Operation rehearsal =
          access == null
              ? null
              : InstructionSet.decode(
                  access.form(), access.operands(), node.origin().ptx(), constants);
      steps.add(
          new WrittenStep(
              mark.number(),
              mark.rank(),
              rehearsal,
              mark.isUnguarded() ? Registers.TRUE : guard,
              mark.isRounded()));
    }
    return List.copyOf(steps);
  }

  /** Null if the machine runs the node as it is written. */
  private static @Nullable Node accessAsWritten(Node node, int element) {
    if (node.marks().size() == 1) {
      return node.isRemovedLoad() || node.marks().get(0).isUnguarded() ? node : null;
    }
    Address start = Accesses.address(node);
    Operand data = Accesses.data(node).get(element);
    Operand address =
        new Address(start.base(), start.offset() + (long) element * node.type().bytes());
    return new Node(
        node.form().minus("v" + node.marks().size()),
        node.hasResult() ? List.of(data, address) : List.of(address, data),
        node.origin());
  }
}
