package org.simt.compiler.analysis;

import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;
import org.simt.compiler.ir.BasicBlock;
import org.simt.compiler.ir.Node;
import org.simt.compiler.ir.Routine;
import org.simt.execute.isa.Effect;
import org.simt.execute.isa.Operand;
import org.simt.execute.isa.Operand.Address;
import org.simt.execute.isa.Operand.Immediate;
import org.simt.execute.isa.Operand.Register;

/** What is certain of each register's value modulo 16, the widest access's alignment. */
public final class LowBits {
  /** The value is {@code residue} plus a multiple of {@code modulus}, a power of two. */
  private record Fact(int modulus, int residue) {
    static final Fact UNKNOWN = new Fact(1, 0);

    static Fact of(int modulus, long value) {
      int known = Math.min(modulus, WIDEST);
      return new Fact(known, (int) value & (known - 1));
    }

    Fact or(Fact other) {
      return of(Integer.lowestOneBit(modulus | other.modulus | (residue ^ other.residue)), residue);
    }

    Fact plus(Fact other, int sign) {
      return of(Math.min(modulus, other.modulus), residue + (long) sign * other.residue);
    }

    Fact times(Fact other) {
      int unknown = modulus * other.alignment() | other.modulus * alignment();
      return of(Integer.lowestOneBit(unknown), (long) residue * other.residue);
    }

    int alignment() {
      return Integer.lowestOneBit(modulus | residue);
    }
  }

  private static final int WIDEST = 16;

  private final @Nullable Fact[] facts;

  public LowBits(Routine routine, ControlFlow flow) {
    facts = new Fact[routine.registerCount()];
    facts[Routine.FRAME_POINTER] = Fact.of(Routine.FRAME_ALIGNMENT, 0);
    // A register that is read before any write holds anything.
    for (int register : new Liveness(routine, flow).in(flow.block(0))) {
      facts[register] = register == Routine.FRAME_POINTER ? facts[register] : Fact.UNKNOWN;
    }
    Readers readers = new Readers(routine);
    Deque<Node> pending = new ArrayDeque<>();
    for (BasicBlock block : flow.order()) {
      pending.addAll(block.nodes());
    }
    while (!pending.isEmpty()) {
      Node node = pending.remove();
      Fact result = resultOf(node);
      for (int register : node.writes()) {
        Fact old = facts[register];
        facts[register] = old == null ? result : old.or(result);
        if (old != null && !old.equals(facts[register])) {
          pending.addAll(readers.of(register));
        }
      }
    }
  }

  private Fact resultOf(Node node) {
    if (node.effect() != Effect.PURE
        || node.writes().length != 1
        || node.type().isFloat()
        || node.sourceType().isFloat()
        || node.has("sat")
        || node.has("hi")) {
      return Fact.UNKNOWN;
    }
    return switch (node.opcode()) {
      case MOV, CVT, CVTA -> node.operands().size() == 2 ? source(node, 1) : Fact.UNKNOWN;
      case ADD -> source(node, 1).plus(source(node, 2), 1);
      case SUB -> source(node, 1).plus(source(node, 2), -1);
      case MUL -> source(node, 1).times(source(node, 2));
      case MAD -> source(node, 1).times(source(node, 2)).plus(source(node, 3), 1);
      case SHL ->
          node.operand(2) instanceof Immediate by && by.bits() >= 0
              ? source(node, 1).times(Fact.of(WIDEST, 1L << Math.min(by.bits(), WIDEST)))
              : Fact.of(source(node, 1).alignment(), 0);
      case AND -> Fact.of(Math.max(source(node, 1).alignment(), source(node, 2).alignment()), 0);
      case OR, XOR ->
          Fact.of(Math.min(source(node, 1).alignment(), source(node, 2).alignment()), 0);
      case SELP -> source(node, 1).or(source(node, 2));
      default -> Fact.UNKNOWN;
    };
  }

  private Fact source(Node node, int position) {
    return factOf(node.operand(position));
  }

  private Fact factOf(Operand operand) {
    if (operand instanceof Immediate immediate
        && immediate.notation() == Immediate.Notation.INTEGER) {
      return Fact.of(WIDEST, immediate.bits());
    }
    Fact fact = operand instanceof Register register ? facts[register.index()] : null;
    return fact == null ? Fact.UNKNOWN : fact;
  }

  /** The largest power of two, up to 16, of which an address is certainly a multiple. */
  public int alignment(Address address) {
    return factOf(address.base()).plus(Fact.of(WIDEST, address.offset()), 1).alignment();
  }
}
