package org.simt.compiler.simplify;

import java.util.ArrayList;
import java.util.List;
import org.simt.compiler.ir.Node;
import org.simt.compiler.ir.Operands;
import org.simt.execute.isa.Form;
import org.simt.execute.isa.Operand;
import org.simt.execute.isa.texture.TexelResults;

/**
 * PTX always reads four channels of a texture. The machine's instruction has a mask, so those that
 * nothing needs take no register and no time.
 */
final class UnreadChannels {
  private UnreadChannels() {}

  /** At least one channel stays. */
  static void remove(Node read, boolean[] neededRegisters) {
    Operand whole = read.operand(0);
    List<Operand> results =
        Operands.elements(whole instanceof Operand.Pair pair ? pair.first() : whole);
    Form form = read.form();
    String places = "0123";
    for (String modifier : read.form().modifiers()) {
      if (modifier.startsWith(TexelResults.ONLY)) {
        places = modifier.substring(TexelResults.ONLY.length());
        form = form.minus(modifier);
      }
    }
    List<Operand> kept = new ArrayList<>();
    StringBuilder only = new StringBuilder(TexelResults.ONLY);
    for (int i = 0; i < results.size(); i++) {
      if (neededRegisters[Operands.id(results.get(i))]
          || (kept.isEmpty() && i == results.size() - 1)) {
        kept.add(results.get(i));
        only.append(places.charAt(i));
      }
    }
    if (kept.size() < results.size()) {
      Operand fewer = new Operand.Vector(kept);
      read.become(form.plus(only.toString()), read.operands());
      read.setOperand(
          0, whole instanceof Operand.Pair pair ? new Operand.Pair(fewer, pair.second()) : fewer);
    }
  }
}
