package org.simt.compiler.cost;

import static org.simt.compiler.ir.Sequence.FREE;
import static org.simt.compiler.ir.Sequence.issue;
import static org.simt.execute.program.Mnemonic.BRA;
import static org.simt.execute.program.Mnemonic.BSSY;
import static org.simt.execute.program.Mnemonic.BSYNC;
import static org.simt.execute.program.Mnemonic.DFMA;
import static org.simt.execute.program.Mnemonic.DMUL;
import static org.simt.execute.program.Mnemonic.FADD;
import static org.simt.execute.program.Mnemonic.FCHK;
import static org.simt.execute.program.Mnemonic.FFMA;
import static org.simt.execute.program.Mnemonic.FMUL;
import static org.simt.execute.program.Mnemonic.FSEL;
import static org.simt.execute.program.Mnemonic.FSETP;
import static org.simt.execute.program.Mnemonic.IADD3;
import static org.simt.execute.program.Mnemonic.IMAD_MOV;
import static org.simt.execute.program.Mnemonic.ISETP;
import static org.simt.execute.program.Mnemonic.LOP3;
import static org.simt.execute.program.Mnemonic.MUFU_RCP;
import static org.simt.execute.program.Mnemonic.MUFU_RSQ;
import static org.simt.execute.program.Mnemonic.MUFU_SQRT;
import static org.simt.execute.program.Mnemonic.VIADD;

import org.simt.compiler.ir.Node;
import org.simt.compiler.ir.Sequence;
import org.simt.execute.isa.Opcode;
import org.simt.execute.isa.PtxType;
import org.simt.execute.program.Mnemonic;

/**
 * The cost of floating-point division, reciprocals and roots. Each is the path that ordinary
 * operands take. The rare ones that call a slower routine, such as subnormals, are not charged for
 * it.
 */
public final class FloatDivision {
  private FloatDivision() {}

  /** The first steps of a division, which all divisions by one value can share; maybe none. */
  public static Sequence ofDivisor(Node division) {
    if (division.has("full")) {
      return issue(FSETP, FSETP).then(FMUL, FMUL, MUFU_RCP);
    }
    if (!division.has("approx")) {
      return FREE;
    }
    return division.has("ftz") ? issue(MUFU_RCP) : issue(FSETP).then(FMUL, MUFU_RCP);
  }

  static Sequence quotient(Node node) {
    if (node.type() == PtxType.F64) {
      return issue(BSSY, IMAD_MOV, MUFU_RCP, FSETP)
          .then(DFMA, DFMA, DFMA, DFMA, DFMA, DMUL, DFMA, DFMA, FFMA, FSETP, BRA, BSYNC);
    }
    Sequence divisor = ofDivisor(node);
    if (divisor.isEmpty()) {
      return issue(BSSY, MUFU_RCP, FCHK).then(FFMA, FFMA, FFMA, FFMA, FFMA, BRA, BSYNC);
    }
    // The dividend is scaled as the divisor was, and multiplied by the reciprocal.
    Sequence rest =
        node.has("full")
            ? issue(FMUL).then(FMUL, FMUL)
            : node.has("ftz") ? issue(FMUL) : issue(FMUL).then(FMUL);
    return node.awaited().isEmpty() ? divisor.then(rest) : rest;
  }

  static Sequence reciprocal(Node node) {
    if (node.has("approx") && node.has("ftz")) {
      return seed(MUFU_RCP, node);
    }
    if (node.type() == PtxType.F64) {
      return issue(BSSY, MUFU_RCP, VIADD, FSETP).then(DFMA, DFMA, DFMA, DFMA, DFMA, BRA, BSYNC);
    }
    return node.has("approx")
        ? issue(IMAD_MOV, FSETP, FSETP).then(FSEL, FSEL, FMUL, MUFU_RCP, FMUL)
        : issue(BSSY, VIADD).then(LOP3, ISETP, BRA, MUFU_RCP, FFMA, FADD, FFMA, BSYNC);
  }

  static Sequence root(Node node) {
    Mnemonic function = node.is(Opcode.RSQRT) ? MUFU_RSQ : MUFU_SQRT;
    if (node.has("approx") && node.has("ftz")) {
      return seed(function, node);
    }
    if (node.type() == PtxType.F64) {
      return doubleRoot(node);
    }
    return node.has("approx")
        ? FloatCosts.scaled(function, FMUL, node)
        : issue(BSSY, MUFU_RSQ, IADD3).then(ISETP, BRA, FMUL).and(FMUL).then(FFMA, FFMA, BSYNC);
  }

  /** A square root is found from the reciprocal one. */
  private static Sequence doubleRoot(Node node) {
    Sequence found =
        issue(BSSY, IMAD_MOV, IMAD_MOV, MUFU_RSQ, VIADD, ISETP)
            .then(DMUL, DFMA, DFMA)
            .and(DMUL)
            .then(DFMA);
    if (node.is(Opcode.SQRT)) {
      found = found.then(DMUL).and(IADD3, IMAD_MOV).then(DFMA, DFMA);
    }
    return found.then(BRA, BSYNC);
  }

  /** The unit's own result. Of a double it gives the upper word, and the lower is cleared. */
  private static Sequence seed(Mnemonic function, Node node) {
    return node.type() == PtxType.F64 ? issue(function, IMAD_MOV) : issue(function);
  }
}
