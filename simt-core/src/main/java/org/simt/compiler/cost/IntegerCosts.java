package org.simt.compiler.cost;

import static org.simt.compiler.ir.Sequence.issue;
import static org.simt.compiler.ir.Sequence.repeat;
import static org.simt.execute.program.Mnemonic.BMSK;
import static org.simt.execute.program.Mnemonic.FLO;
import static org.simt.execute.program.Mnemonic.IABS;
import static org.simt.execute.program.Mnemonic.IADD3;
import static org.simt.execute.program.Mnemonic.IMAD;
import static org.simt.execute.program.Mnemonic.IMAD_HI;
import static org.simt.execute.program.Mnemonic.IMAD_IADD;
import static org.simt.execute.program.Mnemonic.IMAD_MOV;
import static org.simt.execute.program.Mnemonic.IMAD_SHL;
import static org.simt.execute.program.Mnemonic.IMAD_WIDE;
import static org.simt.execute.program.Mnemonic.IMAD_X;
import static org.simt.execute.program.Mnemonic.ISETP;
import static org.simt.execute.program.Mnemonic.LOP3;
import static org.simt.execute.program.Mnemonic.PLOP3;
import static org.simt.execute.program.Mnemonic.POPC;
import static org.simt.execute.program.Mnemonic.PRMT;
import static org.simt.execute.program.Mnemonic.SEL;
import static org.simt.execute.program.Mnemonic.SGXT;
import static org.simt.execute.program.Mnemonic.SHF;
import static org.simt.execute.program.Mnemonic.VIMNMX;

import org.simt.compiler.ir.Node;
import org.simt.compiler.ir.Sequence;
import org.simt.execute.isa.Opcode;
import org.simt.execute.isa.Operand.Immediate;
import org.simt.execute.isa.PtxType;
import org.simt.execute.program.Mnemonic;

/** The cost of integer arithmetic and logic. A 64-bit value is two words to the machine. */
final class IntegerCosts {
  private IntegerCosts() {}

  /** One instruction for each word of the node's type. */
  static Sequence eachWord(Mnemonic mnemonic, Node node) {
    return repeat(mnemonic, isWide(node) ? 2 : 1);
  }

  static Sequence sum(Node node) {
    return isWide(node) ? issue(IADD3).then(IMAD_X) : issue(IADD3);
  }

  static Sequence absolute(Node node) {
    return isWide(node) ? issue(IADD3, ISETP, IMAD_X).then(SEL).and(SEL) : issue(IABS);
  }

  static Sequence extreme(Node node) {
    return isWide(node) ? issue(ISETP).then(ISETP, SEL).and(SEL) : issue(VIMNMX);
  }

  static Sequence comparison(Node node) {
    return isWide(node) ? issue(ISETP).then(ISETP) : issue(ISETP);
  }

  static Sequence product(Node node) {
    if (isWide(node)) {
      return wideProduct(node);
    }
    if (node.has("lo") || node.type().bits() == Short.SIZE) {
      return issue(IMAD);
    }
    if (!node.has("wide")) {
      return issue(IMAD_HI);
    }
    // Oddly, a mad.wide of two variables is kept apart, though mul and add fuse.
    boolean splitsSum = !node.is(Opcode.MUL) && !(node.operand(2) instanceof Immediate);
    return splitsSum ? issue(IMAD_WIDE).then(IADD3, IMAD_X) : issue(IMAD_WIDE);
  }

  private static Sequence wideProduct(Node node) {
    if (node.has("hi")) {
      return issue(IMAD_WIDE)
          .then(IMAD_WIDE)
          .and(IMAD_WIDE, IMAD_X, IADD3, IMAD_MOV)
          .then(IMAD_WIDE);
    }
    boolean byOneWord =
        node.operand(2) instanceof Immediate factor && factor.bits() >>> Integer.SIZE == 0;
    return byOneWord
        ? issue(IMAD, IMAD_WIDE).then(IMAD_IADD)
        : issue(IMAD, IMAD_WIDE).then(IMAD, IMAD_IADD);
  }

  static Sequence logic(Node node) {
    if (node.type() == PtxType.PRED) {
      return issue(PLOP3);
    }
    boolean touchesOneHalf =
        !node.is(Opcode.NOT)
            && node.operand(2) instanceof Immediate mask
            && (mask.bits() >> Integer.SIZE == 0 || mask.bits() >> Integer.SIZE == -1);
    return touchesOneHalf ? issue(LOP3) : eachWord(LOP3, node);
  }

  static Sequence logicalNot(Node node) {
    return isWide(node) ? issue(LOP3, SEL) : issue(ISETP).then(SEL);
  }

  static Sequence shift(Node node) {
    boolean leavesOneHalf = node.operand(2) instanceof Immediate by && by.bits() >= Integer.SIZE;
    return leavesOneHalf ? issue(SHF) : eachWord(SHF, node);
  }

  static Sequence bitCount(Node node) {
    return isWide(node) ? issue(POPC, POPC).then(IMAD_IADD) : issue(POPC);
  }

  static Sequence leadingBit(Node node) {
    if (isWide(node)) {
      return issue(ISETP).then(SEL, FLO, IADD3).and(IADD3).then(IMAD_MOV);
    }
    return node.is(Opcode.CLZ) ? issue(FLO).then(IADD3) : issue(FLO);
  }

  static Sequence fieldExtraction(Node node) {
    if (isWide(node)) {
      return wideField();
    }
    return node.operand(2) instanceof Immediate
        ? issue(SHF).then(SGXT)
        : issue(IMAD_SHL).then(PRMT).and(PRMT).then(SHF, SGXT);
  }

  static Sequence fieldInsertion(Node node) {
    if (isWide(node)) {
      return wideField();
    }
    return node.operand(3) instanceof Immediate
        ? issue(IMAD_SHL).then(LOP3)
        : issue(PRMT, PRMT).then(SHF).and(BMSK).then(LOP3);
  }

  /** Each half is shifted, and masked. */
  private static Sequence wideField() {
    return issue(SHF, SHF).then(BMSK).and(BMSK).then(LOP3).and(LOP3);
  }

  private static boolean isWide(Node node) {
    return node.type().bits() == Long.SIZE;
  }
}
