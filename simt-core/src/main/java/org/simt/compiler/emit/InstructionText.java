package org.simt.compiler.emit;

import java.util.List;
import java.util.StringJoiner;
import org.simt.compiler.ir.BasicBlock;
import org.simt.compiler.ir.Node;
import org.simt.compiler.ir.Routine;
import org.simt.execute.isa.Operand;
import org.simt.execute.isa.Operand.Immediate;
import org.simt.execute.isa.Operand.Register;

/** An instruction as a listing shows it: with the pcs that it goes to and the tokens it awaits. */
final class InstructionText {
  private InstructionText() {}

  /** The text of a node whose registers are rows by now. */
  static String of(Node node, List<BasicBlock> targets, Layout layout) {
    Node shown = node.copy();
    if (node.is("call") && node.operand(0) instanceof Immediate) {
      Routine callee = node.callSite().callees().get(0);
      shown.become("call");
      return shown + " " + layout.pc(callee.blocks().get(0)) + " (" + callee.name() + ')';
    }
    if (node.is(Node.TOKEN)) {
      shown.become('(' + String.join(".", node.modifiers()) + ')', List.of(), node.operands());
    } else if (node.is(Node.WRITTEN_BRANCH)) {
      shown.become("(count branch)", List.of(), node.operands());
    } else if (node.has(Node.AS_WRITTEN)) {
      shown.become(node.name(), List.of(), node.operands());
    }
    StringBuilder text = new StringBuilder(shown.toString());
    if (node.is("bra") || node.is("brx")) {
      for (BasicBlock target : targets) {
        text.append(node.is("bra") ? " " : ", ").append(layout.pc(target));
      }
    }
    return text + awaitedTokens(node);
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
