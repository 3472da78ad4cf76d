package org.simt.compiler.analysis;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.simt.compiler.ir.Node;
import org.simt.compiler.ir.Operands;
import org.simt.compiler.ir.Routine;
import org.simt.execute.isa.Opcode;
import org.simt.execute.isa.Operand;
import org.simt.execute.program.Target;

/**
 * Follows the addresses of variables through a routine as written, and gives each access the {@link
 * Target} that it certainly aims at, so that the checker can hold it to that variable's bounds.
 */
public final class Provenance {
  /** What is known of a register, over all the nodes that write it. */
  private enum Content {
    UNSEEN,
    NUMBER,
    POINTER,
    MIXED
  }

  private record Fact(Content content, @Nullable Target target) {
    static final Fact UNSEEN = new Fact(Content.UNSEEN, null);
    static final Fact NUMBER = new Fact(Content.NUMBER, null);
    static final Fact MIXED = new Fact(Content.MIXED, null);

    Fact or(Fact other) {
      if (content == Content.UNSEEN || equals(other)) {
        return other;
      }
      return other.content == Content.UNSEEN ? this : MIXED;
    }

    Fact plus(Fact other) {
      if (content == Content.UNSEEN || other.content == Content.UNSEEN) {
        return UNSEEN;
      }
      return content == Content.NUMBER ? other : other.content == Content.NUMBER ? this : MIXED;
    }

    /** What comes of using it in any way that does not keep a pointer a pointer. */
    Fact spoilt() {
      return content == Content.POINTER ? MIXED : this;
    }
  }

  private final List<Fact> facts = new ArrayList<>();
  private final Readers readers;

  private Provenance(Routine routine) {
    for (int register = 0; register < routine.registerCount(); register++) {
      facts.add(register < Routine.FIRST_REGISTER ? Fact.NUMBER : Fact.UNSEEN);
    }
    readers = new Readers(routine);
  }

  /** Starts from the nodes that name a variable, which lowering has marked. */
  public static void mark(Routine routine) {
    List<Node> nodes = routine.nodes();
    if (nodes.stream().map(Node::target).anyMatch(Objects::nonNull)) {
      LocalArrays.mark(nodes);
      Provenance provenance = new Provenance(routine);
      provenance.solve(nodes);
      nodes.forEach(provenance::markAccess);
    }
  }

  private void solve(List<Node> nodes) {
    for (ArrayDeque<Node> work = new ArrayDeque<>(nodes); !work.isEmpty(); ) {
      Node node = work.removeFirst();
      Fact result = resultOf(node);
      for (int register : node.writes()) {
        Fact merged = facts.get(register).or(result);
        if (!merged.equals(facts.set(register, merged))) {
          work.addAll(readers.of(register));
        }
      }
    }
  }

  private Fact resultOf(Node node) {
    List<Operand> operands = node.operands();
    if (!node.hasResult()
        || node.operand(0) instanceof Operand.Predicate
        || operands.stream().anyMatch(Operand.Address.class::isInstance)) {
      return Fact.NUMBER;
    }
    if (node.target() != null) {
      return new Fact(Content.POINTER, node.target());
    }
    if (node.is(Opcode.SELP)) {
      return factOf(node.operand(1)).or(factOf(node.operand(2)));
    }
    Fact result = Fact.NUMBER;
    for (int position = 1; position < operands.size(); position++) {
      for (Operand element : Operands.elements(operands.get(position))) {
        Fact source = factOf(element);
        result = result.plus(keepsPointer(node, position) ? source : source.spoilt());
      }
    }
    return result;
  }

  private static boolean keepsPointer(Node node, int position) {
    return switch (node.opcode()) {
      case MOV, CVTA, CVT, ADD -> true;
      case SUB -> position == 1;
      case MAD -> position == 3;
      default -> false;
    };
  }

  private Fact factOf(Operand operand) {
    return operand instanceof Operand.Register register ? facts.get(register.index()) : Fact.NUMBER;
  }

  private void markAccess(Node node) {
    for (Operand operand : node.operands()) {
      if (node.target() == null && operand instanceof Operand.Address address) {
        node.setTarget(factOf(address.base()).target());
      }
    }
  }
}
