package org.simt.compiler.machine;

import java.util.List;
import org.simt.compiler.ir.Accesses;
import org.simt.compiler.ir.Node;
import org.simt.compiler.ir.Operands;
import org.simt.execute.isa.Operand;
import org.simt.execute.isa.Operand.Immediate;
import org.simt.execute.isa.Operand.LaunchValue;
import org.simt.execute.isa.Operand.Special;
import org.simt.execute.isa.Operand.Vector;
import org.simt.execute.isa.PtxType;
import org.simt.execute.warp.Space;

/** The machine sequence, as {@link Sequence} spells it, of an instruction that only computes. */
final class ArithmeticCosts {
  private ArithmeticCosts() {}

  static String of(Node node) {
    PtxType type = node.type();
    return switch (node.name()) {
      case "mov" -> move(node);
      case "cvta" -> Accesses.space(node) == Space.GLOBAL ? "" : node.has("to") ? "a" : "aI";
      case "cvt" -> conversion(node, type, node.sourceType());
      case "selp" -> type.bits() == Long.SIZE ? "aa" : "a";
      case "set", "slct" -> "cA";
      case "testp", "isspacep" -> "aC";
      case "div", "rem", "rcp", "sqrt", "rsqrt" -> LongOperations.of(node);
      default ->
          type == PtxType.PRED
              ? "c"
              : type.isFloat()
                  ? floating(node, type)
                  : type.bits() == Long.SIZE ? wide(node) : word(node);
    };
  }

  private static String move(Node node) {
    Operand source = node.operand(1);
    if (source instanceof Special) {
      return "s";
    }
    if (source instanceof LaunchValue) {
      return "l";
    }
    if (source instanceof Vector || node.operand(0) instanceof Vector) {
      // The halves of a 64-bit value are registers of their own; narrower parts take a PRMT.
      List<Operand> parts = Operands.elements(source instanceof Vector ? source : node.operand(0));
      int partBits = node.type().bits() / parts.size();
      // An instruction on 16-bit floats selects either half of a register itself.
      boolean selects = partBits == Short.SIZE && !(source instanceof Vector);
      return partBits >= Integer.SIZE || parts.size() == 1 || selects ? "" : "a";
    }
    if (node.type() == PtxType.PRED) {
      return "c";
    }
    return node.type().bits() == Long.SIZE && !Operands.isImmediate(source, 0) ? "ai" : "a";
  }

  private static String conversion(Node node, PtxType to, PtxType from) {
    if (!to.isFloat() && !from.isFloat()) {
      if (node.has("sat")) {
        return "a";
      }
      boolean widens = to.bits() > from.bits();
      boolean free = widens ? from == PtxType.U32 : to.bits() >= Short.SIZE;
      return free ? "" : "a";
    }
    if (to == PtxType.TF32) {
      return "cIA";
    }
    if (to == PtxType.F32 && from == PtxType.F16) {
      return "h";
    }
    if (to == PtxType.F32 && from == PtxType.BF16) {
      return "i";
    }
    if (to == PtxType.F32 && from == PtxType.F32) {
      boolean rounds = node.has("rni") || node.has("rzi") || node.has("rmi") || node.has("rpi");
      return rounds ? "x" : "f";
    }
    boolean fromWord =
        to == PtxType.F32 && from.bits() == Integer.SIZE && (node.has("rn") || node.has("rz"));
    boolean packs =
        to.isFloat()
            && from.isFloat()
            && to != PtxType.BF16
            && to != PtxType.F64
            && from != PtxType.F64;
    // I2FP and F2FP run on the ALU; every other conversion is a special function.
    return fromWord || packs ? "a" : "x";
  }

  private static String floating(Node node, PtxType type) {
    boolean flushes = node.has("ftz") || type != PtxType.F32;
    return switch (node.name()) {
      case "sin", "cos" -> node.awaited().isEmpty() ? "fX" : "x";
      case "ex2", "lg2" ->
          !flushes ? "cFXF" : type == PtxType.F16X2 || type == PtxType.BF16X2 ? "xxA" : "x";
      case "tanh" -> "x";
      case "copysign" -> "a";
      case "min", "max" -> type == PtxType.F64 ? "idiAaA" : "a";
      case "setp" -> type == PtxType.F64 ? "d" : type == PtxType.F32 ? "c" : "h";
      default -> type == PtxType.F64 ? "d" : type == PtxType.F32 ? "f" : "h";
    };
  }

  private static String word(Node node) {
    return switch (node.name()) {
      case "mul" -> node.has("lo") || node.type().bits() == Short.SIZE ? "i" : "w";
      case "mad", "madc" ->
          node.type().bits() == Short.SIZE || node.has("lo") ? "i" : splitsSum(node) ? "wAI" : "w";
      case "mul24", "mad24" -> "aaI";
      case "dp2a", "dp4a" -> "i";
      case "setp" -> "c";
      case "popc", "brev", "bfind" -> "x";
      case "clz" -> "xA";
      case "cnot" -> "cA";
      case "bfe" -> node.operand(2) instanceof Immediate ? "aA" : "iAaAA";
      case "bfi" -> node.operand(3) instanceof Immediate ? "iA" : "aaAaA";
      default -> "a";
    };
  }

  /**
   * Oddly, a {@code mad.wide} of two variables is kept apart, though {@code mul} and {@code add}
   * fuse.
   */
  private static boolean splitsSum(Node mad) {
    return mad.has("wide") && !(mad.operand(2) instanceof Immediate);
  }

  private static String wide(Node node) {
    return switch (node.name()) {
      case "add", "addc", "sub", "subc", "neg" -> "aI";
      case "mul", "mad", "madc" ->
          node.has("hi") ? "wWwiaiW" : isShort(node.operand(2)) ? "iwI" : "iwII";
      case "and", "or", "xor" -> touchesOneHalf(node) ? "a" : "aa";
      case "setp" -> "cC";
      case "min", "max" -> "cCAa";
      case "abs" -> "aciAa";
      case "popc" -> "xxI";
      case "brev" -> "xx";
      case "clz", "bfind" -> "cAXAaI";
      case "bfe", "bfi" -> "aaAaAa";
      case "shl", "shr" ->
          node.operand(2) instanceof Immediate by && by.bits() >= Integer.SIZE ? "a" : "aa";
      default -> "aa";
    };
  }

  private static boolean isShort(Operand operand) {
    return operand instanceof Immediate immediate && immediate.bits() >>> Integer.SIZE == 0;
  }

  private static boolean touchesOneHalf(Node node) {
    return node.operand(2) instanceof Immediate mask
        && (mask.bits() >> Integer.SIZE == 0 || mask.bits() >> Integer.SIZE == -1);
  }
}
