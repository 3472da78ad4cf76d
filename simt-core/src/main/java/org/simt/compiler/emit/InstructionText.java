package org.simt.compiler.emit;

import java.util.List;
import java.util.StringJoiner;
import org.simt.compiler.ir.BasicBlock;
import org.simt.compiler.ir.Node;
import org.simt.compiler.ir.Routine;
import org.simt.execute.isa.Opcode;
import org.simt.execute.isa.Operand;
import org.simt.execute.isa.Operand.Immediate;
import org.simt.execute.isa.Operand.Register;

/** An instruction as a listing shows it: with the pcs that it goes to and the tokens it awaits. */
final class InstructionText {
  private InstructionText() {}

  /** The text of a node whose registers are rows by now. */
  static String of(Node node, List<BasicBlock> targets, Layout layout) {
    if (node.is(Opcode.CALL) && node.operand(0) instanceof Immediate) {
      Routine callee = node.callSite().callees().get(0);
      Node shown = node.copy();
      shown.become(node.form());
      return shown + " " + layout.pc(callee.blocks().get(0)) + " (" + callee.name() + ')';
    }
    StringBuilder text = new StringBuilder(node.text(name(node)));
    if (node.is(Opcode.BRA) || node.is(Opcode.BRX)) {
      for (BasicBlock target : targets) {
        text.append(node.is(Opcode.BRA) ? " " : ", ").append(layout.pc(target));
      }
    }
    return text + awaitedTokens(node);
  }

  private static String name(Node node) {
    if (node.is(Opcode.TOKEN)) {
      return '(' + node.work() + ')';
    }
    return node.is(Opcode.WRITTEN)
        ? "(count branch)"
        : node.form().minus(Node.AS_WRITTEN).toString();
  }

  private static String awaitedTokens(Node node) {
    StringJoiner tokens = new StringJoiner(", ", "  after ", "").setEmptyValue("");
    for (Operand awaited : node.awaited()) {
      if (awaited instanceof Register token && token.bits() == Routine.TOKEN_BITS) {
        tokens.add("t" + token.index());
      }
    }
    return tokens.toString();
  }
}
