package org.simt.compiler.simplify;

import org.simt.compiler.analysis.Values;
import org.simt.compiler.ir.Comparison;
import org.simt.compiler.ir.Node;
import org.simt.compiler.ir.Operands;
import org.simt.compiler.ir.Routine;
import org.simt.execute.isa.Effect;
import org.simt.execute.isa.Opcode;
import org.simt.execute.isa.Operand;
import org.simt.execute.isa.Operand.Immediate;
import org.simt.execute.isa.Operand.Predicate;
import org.simt.execute.isa.Operand.Register;
import org.simt.execute.isa.PtxType;
import org.simt.execute.warp.Space;

/**
 * Does integer arithmetic on constants, and turns an operation that changes nothing into a move.
 * Afterwards a constant is the second source of a commutative operation, and is added, never
 * subtracted.
 */
public final class ConstantFolding implements Values.Rule {
  @Override
  public void apply(Node node, Values values) {
    if (node.effect() != Effect.PURE || node.writes().length != 1) {
      return;
    }
    if (node.is(Opcode.CVTA)) {
      convertAddress(node);
    } else if (node.type() == PtxType.PRED) {
      foldPredicate(node);
    } else if (node.is(Opcode.SELP) && Operands.isConstant(node.operand(3))) {
      boolean first = node.operand(3).equals(Operands.TRUE);
      if (node.operand(3) instanceof Predicate) {
        node.become(
            Opcode.MOV.with(node.type().toString()), node.operand(0), node.operand(first ? 1 : 2));
      }
    } else if (node.is(Opcode.CVT)) {
      foldConversion(node, values);
    } else if (node.is(Opcode.SETP)) {
      foldComparison(node);
    } else {
      foldProducts(node);
      if (node.operands().size() == 3 && node.isInteger(node.opcode())) {
        foldArithmetic(node);
      }
    }
  }

  /** A global address is a generic one. */
  private static void convertAddress(Node node) {
    if (node.space() == Space.GLOBAL) {
      node.becomeMove(node.operand(1));
    }
  }

  private static void foldPredicate(Node node) {
    if (node.is(Opcode.NOT) && node.operand(1) instanceof Predicate source) {
      node.becomeMove(Operands.not(source));
      return;
    }
    if (node.operands().size() != 3
        || !(node.operand(1) instanceof Predicate left)
        || !(node.operand(2) instanceof Predicate right)) {
      return;
    }
    Predicate constant = Operands.isConstant(left) ? left : right;
    Predicate other = Operands.isConstant(left) ? right : left;
    if (Operands.isConstant(constant)) {
      boolean truth = !constant.negated();
      node.becomeMove(
          node.is(Opcode.XOR)
              ? (truth ? Operands.not(other) : other)
              : truth == node.is(Opcode.AND) ? other : constant);
    }
  }

  private static void foldConversion(Node node, Values values) {
    PtxType to = node.type();
    PtxType from = node.sourceType();
    if (!node.isIntegerConversion() || ((Register) node.operand(0)).bits() != to.bits()) {
      return;
    }
    if (to.bits() < Short.SIZE) {
      return;
    }
    if (Operands.isInteger(node.operand(1))) {
      node.becomeMove(Operands.integer(valueOf(node.operand(1), from), to.bits()));
      return;
    }
    Node widening = values.producer(node.operand(1));
    if (widening != null
        && widening.isIntegerConversion()
        && widening.sourceType().bits() == to.bits()
        && Math.min(widening.type().bits(), from.bits()) >= to.bits()
        && widening.operand(1) instanceof Register original
        && original.bits() == to.bits()) {
      node.becomeMove(original);
    }
  }

  private static void foldComparison(Node node) {
    PtxType type = node.type();
    if (node.operands().size() == 3
        && !type.isFloat()
        && node.operand(0) instanceof Predicate
        && Operands.isInteger(node.operand(1))
        && Operands.isInteger(node.operand(2))) {
      long left = valueOf(node.operand(1), type);
      long right = valueOf(node.operand(2), type);
      int order = type.isSigned() ? Long.compare(left, right) : Long.compareUnsigned(left, right);
      Comparison comparison = Comparison.of(node);
      if (comparison != null) {
        node.becomeMove(new Predicate(Routine.TRUE, !comparison.holds(order)));
      }
    }
  }

  private static void foldProducts(Node node) {
    boolean wide = node.is(Opcode.MUL) && node.has("wide");
    if (!(wide || node.isInteger(Opcode.MAD))) {
      return;
    }
    if (Operands.isInteger(node.operand(1)) && Operands.isInteger(node.operand(2))) {
      int bits = ((Register) node.operand(0)).bits();
      long product = valueOf(node.operand(1), node.type()) * valueOf(node.operand(2), node.type());
      if (wide) {
        node.becomeMove(Operands.integer(product, bits));
      } else {
        node.become(
            Opcode.ADD.with("s" + bits), node.operand(0), node.operand(3), Immediate.of(product));
      }
    }
  }

  private static void foldArithmetic(Node node) {
    int bits = node.type().bits();
    boolean commutes =
        switch (node.opcode()) {
          case ADD, MUL, AND, OR, XOR -> true;
          default -> false;
        };
    if (commutes && Operands.isInteger(node.operand(1))) {
      node.become(node.form(), node.operand(0), node.operand(2), node.operand(1));
    }
    if (!Operands.isInteger(node.operand(2))) {
      return;
    }
    boolean shifts = node.is(Opcode.SHL) || node.is(Opcode.SHR);
    long right = valueOf(node.operand(2), shifts ? PtxType.U32 : node.type());
    if (node.is(Opcode.SUB)) {
      right = -right;
      node.become(
          Opcode.ADD.with("s" + bits),
          node.operand(0),
          node.operand(1),
          Operands.integer(right, bits));
    } else if (!commutes && !(shifts && right < bits)) {
      return;
    }
    if (Operands.isInteger(node.operand(1))) {
      long left = valueOf(node.operand(1), node.type());
      node.becomeMove(Operands.integer(evaluate(node, left, right), bits));
    } else if (right == 0 && (node.is(Opcode.MUL) || node.is(Opcode.AND))) {
      node.becomeMove(Immediate.of(0));
    } else if (right == (node.is(Opcode.MUL) ? 1 : 0)) {
      node.becomeMove(node.operand(1));
    }
  }

  private static long evaluate(Node node, long left, long right) {
    return switch (node.opcode()) {
      case ADD -> left + right;
      case MUL -> left * right;
      case AND -> left & right;
      case OR -> left | right;
      case XOR -> left ^ right;
      case SHL -> left << right;
      case SHR -> node.type().isSigned() ? left >> right : left >>> right;
      default -> throw node.opcode().unexpected();
    };
  }

  private static long valueOf(Operand immediate, PtxType type) {
    return Operands.valueOf((Immediate) immediate, type);
  }
}
