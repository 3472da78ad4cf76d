package org.simt.compiler.simplify;

import org.simt.compiler.analysis.Values;
import org.simt.compiler.ir.Node;
import org.simt.compiler.ir.Operands;
import org.simt.execute.isa.Operand.Address;
import org.simt.execute.isa.Operand.Immediate;
import org.simt.execute.isa.Operand.Register;

/** Adds up a chain of constant additions, and moves their sum into the offset of an address. */
public final class OffsetFolding implements Values.Rule {
  /** A load or store has a signed offset of 24 bits. */
  private static final long OFFSET_LIMIT = 1 << 23;

  @Override
  public void apply(Node node, Values values) {
    if (node.addsConstant()) {
      Node inner = values.producer(node.operand(1));
      if (inner != null && inner.addsConstant()) {
        long sum = addend(node) + addend(inner);
        node.setOperand(1, inner.operand(1));
        node.setOperand(2, Operands.integer(sum, node.type().bits()));
      }
      return;
    }
    for (int i = 0; i < node.operands().size(); i++) {
      if (node.operand(i) instanceof Address address) {
        Node sum = values.producer(address.base());
        if (sum != null && sum.addsConstant() && sum.operand(1) instanceof Register base) {
          long offset = address.offset() + addend(sum);
          if (offset >= -OFFSET_LIMIT && offset < OFFSET_LIMIT) {
            node.setOperand(i, new Address(base, offset));
          }
        }
      }
    }
  }

  private static long addend(Node sum) {
    return Operands.signExtend(((Immediate) sum.operand(2)).bits(), sum.type().bits());
  }
}
