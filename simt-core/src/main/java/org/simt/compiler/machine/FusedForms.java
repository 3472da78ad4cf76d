package org.simt.compiler.machine;

import org.jspecify.annotations.Nullable;
import org.simt.compiler.analysis.Definitions;
import org.simt.compiler.ir.Comparison;
import org.simt.compiler.ir.Node;
import org.simt.compiler.ir.Operands;
import org.simt.execute.isa.Operand.Immediate;

/** The pairs of PTX instructions, a writer and its reader, that one machine instruction covers. */
final class FusedForms {
  private FusedForms() {}

  /** Whether the writer is a bit in the reader's encoding, which any of its operands can have. */
  static boolean isModifier(Node writer, Node reader, int position) {
    if (writer.type().isFloat() && (writer.is("neg") || writer.is("abs"))) {
      return reader.sourceType() == writer.type() && !reader.is("mov") && !reader.is("selp");
    }
    if (writer.isInteger("neg")) {
      return adds(reader) || reader.isInteger("mad");
    }
    if (writer.isInteger("not")) {
      return isLogic(reader);
    }
    if (writer.isIntegerConversion() && writer.type().bits() == Long.SIZE) {
      // LEA.HI.X.SX32 extends the sign as it adds the carry.
      return reader.isInteger("add");
    }
    // SHF.W wraps its count.
    return writer.isInteger("and")
        && Operands.isImmediate(writer.operand(2), Integer.SIZE - 1)
        && position == 2
        && shifts(reader)
        && reader.type().bits() == Integer.SIZE;
  }

  /** FFMA: PTX lets a product and a sum contract unless one of them names its rounding. */
  static boolean contracts(Node writer, Node reader) {
    return writer.is("mul")
        && writer.type().isFloat()
        && (reader.is("add") || reader.is("sub"))
        && writer.modifiers().equals(reader.modifiers())
        && writer.modifiers().size() == (writer.has("ftz") ? 2 : 1);
  }

  /** Whether the reader has an instruction with a third source that does the writer's work. */
  static boolean combines(Node writer, Node reader, int position) {
    if (isLogic(reader)) {
      // LOP3 and PLOP3; and a comparison joins its result with another predicate.
      return isLogic(writer) || (writer.is("setp") && writer.operands().size() == 3);
    }
    boolean word = writer.type().bits() == Integer.SIZE;
    if (adds(reader)) {
      // IADD3, LEA.HI, and IMAD with a negated addend.
      return adds(writer)
          || (word && writer.isInteger("shr") && writer.operand(2) instanceof Immediate)
          || (word && position == 1 && (writer.isInteger("mul") || writer.isInteger("shl")));
    }
    if (reader.isInteger("min") || reader.isInteger("max")) {
      // VIADDMNMX.
      return word && adds(writer);
    }
    // A selection that may keep its result's old value is a guard on the writer.
    return reader.is("selp")
        && position < 3
        && reader.operand(0).equals(reader.operand(3 - position))
        && word
        && adds(writer);
  }

  /** A load of a byte or a half has already extended it to a word. */
  static boolean extendsLoad(@Nullable Node writer, Node conversion) {
    return writer != null
        && writer.is("ld")
        && writer.type().bits() <= conversion.sourceType().bits()
        && conversion.type().bits() == Integer.SIZE;
  }

  /** Whether the reader cuts a 64-bit result whose lower half takes one instruction. */
  static boolean dropsUpperHalf(Node writer, Node reader) {
    return reader.isIntegerConversion()
        && reader.type().bits() < Long.SIZE
        && writer.type().bits() == Long.SIZE
        && (adds(writer) || isLogic(writer) || shifts(writer));
  }

  /** LOP3 also says whether its result is zero. */
  static boolean setsPredicateToo(Node writer, Node reader) {
    Comparison comparison = Comparison.of(reader);
    return isLogic(writer)
        && writer.type().bits() <= Integer.SIZE
        && (comparison == Comparison.EQ || comparison == Comparison.NE)
        && reader.operands().size() == 3
        && Operands.isImmediate(reader.operand(2), 0);
  }

  /** Whether a node joins a value shifted left with one shifted right, as a funnel shift does. */
  static boolean isRotation(Node node, Definitions definitions) {
    if (!node.isInteger("add") && !node.isInteger("or")) {
      return false;
    }
    Node left = definitions.of(node.operand(1));
    Node right = definitions.of(node.operand(2));
    return left != null
        && right != null
        && shifts(left)
        && shifts(right)
        && !left.is(right.name())
        && left.operand(2) instanceof Immediate up
        && right.operand(2) instanceof Immediate down
        && up.bits() + down.bits() == node.type().bits();
  }

  private static boolean shifts(Node node) {
    return node.isInteger("shl") || node.isInteger("shr");
  }

  private static boolean adds(Node node) {
    return node.isInteger("add") || node.isInteger("sub");
  }

  private static boolean isLogic(Node node) {
    return node.is("and") || node.is("or") || node.is("xor");
  }
}
