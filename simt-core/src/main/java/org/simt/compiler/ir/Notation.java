package org.simt.compiler.ir;

import java.util.List;
import org.simt.execute.isa.Operand;
import org.simt.execute.isa.Operand.Address;
import org.simt.execute.isa.Operand.Immediate;
import org.simt.execute.isa.Operand.LaunchValue;
import org.simt.execute.isa.Operand.Pair;
import org.simt.execute.isa.Operand.Predicate;
import org.simt.execute.isa.Operand.Register;
import org.simt.execute.isa.Operand.Special;
import org.simt.execute.isa.Operand.Vector;

/**
 * Writes nodes as PTX-like text: {@code r} is a word, {@code d} a wide, {@code c[...]} a parameter.
 */
final class Notation {
  /** Only the accumulators of {@code wgmma} are longer, and would fill several lines. */
  private static final int LONGEST_VECTOR = 8;

  private Notation() {}

  static String of(Node node, String name) {
    StringBuilder text = new StringBuilder();
    Predicate guard = node.guard();
    if (guard != null) {
      append(text.append('@'), guard).append(' ');
    }
    text.append(name);
    return appendAll(node.operands().isEmpty() ? text : text.append(' '), node.operands())
        .toString();
  }

  private static StringBuilder appendAll(StringBuilder text, List<Operand> operands) {
    for (int i = 0; i < operands.size(); i++) {
      append(i == 0 ? text : text.append(", "), operands.get(i));
    }
    return text;
  }

  private static StringBuilder append(StringBuilder text, Operand operand) {
    if (operand instanceof Register register) {
      char kind = register.bits() == Routine.TOKEN_BITS ? 't' : register.isWide() ? 'd' : 'r';
      return text.append(kind).append(register.index());
    }
    if (operand instanceof Predicate predicate) {
      text.append(predicate.negated() ? "!" : "");
      return predicate.index() == Routine.TRUE
          ? text.append("true")
          : text.append('p').append(predicate.index());
    }
    if (operand instanceof Immediate immediate) {
      return appendImmediate(text, immediate);
    }
    if (operand instanceof LaunchValue value) {
      return text.append("c[").append(value.offset()).append(']');
    }
    if (operand instanceof Address address) {
      append(text.append('['), address.base());
      if (address.offset() != 0) {
        text.append(address.offset() > 0 ? "+" : "").append(address.offset());
      }
      return text.append(']');
    }
    if (operand instanceof Vector vector && vector.elements().size() > LONGEST_VECTOR) {
      append(text.append('{'), vector.elements().get(0));
      return text.append(" and ").append(vector.elements().size() - 1).append(" more}");
    }
    if (operand instanceof Vector vector) {
      return appendAll(text.append('{'), vector.elements()).append('}');
    }
    if (operand instanceof Pair pair) {
      return append(append(text, pair.first()).append('|'), pair.second());
    }
    if (operand instanceof Operand.Part part) {
      append(text.append(part.negated() ? "-" : ""), part.whole());
      return text.append(part.selector().isEmpty() ? "" : ".").append(part.selector());
    }
    return text.append(((Special) operand).name());
  }

  private static StringBuilder appendImmediate(StringBuilder text, Immediate immediate) {
    long bits = immediate.bits();
    return switch (immediate.notation()) {
      case F32 -> text.append(Float.intBitsToFloat((int) bits));
      case F64 -> text.append(Double.longBitsToDouble(bits));
      case INTEGER ->
          bits > 0xffff ? text.append("0x").append(Long.toHexString(bits)) : text.append(bits);
    };
  }
}
