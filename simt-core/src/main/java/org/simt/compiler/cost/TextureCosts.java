package org.simt.compiler.cost;

import static org.simt.compiler.ir.Sequence.issue;
import static org.simt.execute.program.Mnemonic.FMNMX;
import static org.simt.execute.program.Mnemonic.FMUL;
import static org.simt.execute.program.Mnemonic.ISETP;
import static org.simt.execute.program.Mnemonic.LOP3;
import static org.simt.execute.program.Mnemonic.MOV;
import static org.simt.execute.program.Mnemonic.MUFU_RCP;
import static org.simt.execute.program.Mnemonic.SEL;
import static org.simt.execute.program.Mnemonic.SHF;
import static org.simt.execute.program.Mnemonic.TEX;
import static org.simt.execute.program.Mnemonic.TLD;
import static org.simt.execute.program.Mnemonic.TLD4;
import static org.simt.execute.program.Mnemonic.TXD;

import java.util.Arrays;
import java.util.List;
import org.simt.compiler.ir.Node;
import org.simt.compiler.ir.Operands;
import org.simt.compiler.ir.Sequence;
import org.simt.execute.isa.Opcode;
import org.simt.execute.isa.Operand;
import org.simt.execute.isa.PtxType;
import org.simt.execute.program.Mnemonic;

/** A read of a texture, with the code that {@code ptxas} puts before it to prepare its operands. */
final class TextureCosts {
  /**
   * TXD takes two dimensions. For three the driver has a routine, whose length is from
   * reference/textures/gradients.
   */
  private static final int GRADIENT_ROUTINE_INSTRUCTIONS = 290;

  private TextureCosts() {}

  static Sequence read(Node node) {
    Sequence cost = Sequence.FREE;
    List<Operand> place = Operands.elements(node.operand(1));
    boolean layered = node.has("a1d") || node.has("a2d") || node.has("acube");
    if (layered && !Operands.isConstant(place.get(1))) {
      // The machine's layer has 16 bits.
      cost = issue(ISETP).then(SEL);
    }
    if (node.has("cube") || node.has("acube")) {
      cost = cost.and(FMNMX).then(FMNMX, MUFU_RCP, FMUL).and(FMUL, FMUL);
    } else if (!node.has("1d") && repeatsRegister(place.subList(1, Math.min(place.size(), 3)))) {
      // Coordinates lie in consecutive registers.
      cost = cost.and(MOV);
    }
    if (node.has("grad") && (node.has("3d") || node.has("cube") || node.has("acube"))) {
      Mnemonic[] routine = new Mnemonic[GRADIENT_ROUTINE_INSTRUCTIONS];
      Arrays.fill(routine, MOV);
      cost = cost.and(MOV).then(routine);
    }
    if (hasVariableOffsets(node)) {
      cost = cost.and(SHF).then(LOP3);
    }
    return cost.isEmpty() ? issue(mnemonic(node)) : cost.then(mnemonic(node));
  }

  private static Mnemonic mnemonic(Node node) {
    if (node.is(Opcode.TLD4)) {
      return TLD4;
    }
    return node.has("grad") ? TXD : node.sourceType() == PtxType.S32 ? TLD : TEX;
  }

  private static boolean repeatsRegister(List<Operand> pair) {
    return pair.get(0) instanceof Operand.Register && pair.get(0).equals(pair.get(1));
  }

  private static boolean hasVariableOffsets(Node node) {
    int position = node.has("grad") ? 4 : node.has("level") ? 3 : 2;
    return position < node.operands().size()
        && node.operand(position) instanceof Operand.Vector offsets
        && !offsets.elements().stream().allMatch(Operands::isConstant);
  }
}
