package org.simt.compiler.machine;

import java.util.List;
import org.simt.compiler.ir.Node;
import org.simt.execute.isa.Operand;
import org.simt.execute.program.MachineOp;
import org.simt.execute.program.Origin;
import org.simt.execute.program.Slot;

/**
 * Spells machine sequences compactly: a letter a slot, in upper case if it needs the result of the
 * slot before it.
 */
final class Sequence {
  private static final String LETTERS = "acfiwhdxulskrtmgebjvyq";

  private static final List<MachineOp> OPS =
      List.of(
          MachineOp.ALU, // a
          MachineOp.COMPARE, // c
          MachineOp.FP32, // f
          MachineOp.IMAD, // i
          MachineOp.IMAD_WIDE, // w
          MachineOp.FP16, // h
          MachineOp.FP64, // d
          MachineOp.SPECIAL_FUNCTION, // x
          MachineOp.UNIFORM, // u
          MachineOp.PARAMETER_LOAD, // l
          MachineOp.SPECIAL_READ, // s
          MachineOp.CONSTANT_LOAD, // k
          MachineOp.WARP_REDUCE, // r
          MachineOp.SHUFFLE, // t
          MachineOp.SHARED_ACCESS, // m
          MachineOp.GLOBAL_ACCESS, // g
          MachineOp.FENCE, // e
          MachineOp.BARRIER, // b
          MachineOp.BRANCH, // j
          MachineOp.CONVERGENCE, // v
          MachineOp.JOIN, // y
          MachineOp.EXIT); // q

  private Sequence() {}

  /** A node that only takes a sequence's time; its operands are a token and what it waits for. */
  static Node token(String work, String spelling, Origin origin, Operand... operands) {
    return Node.token(work, of(spelling), origin, operands);
  }

  static List<Slot> of(String spelling) {
    Slot[] slots = new Slot[spelling.length()];
    for (int i = 0; i < slots.length; i++) {
      char letter = spelling.charAt(i);
      MachineOp op = OPS.get(LETTERS.indexOf(Character.toLowerCase(letter)));
      slots[i] = new Slot(op, Character.isUpperCase(letter), 1);
    }
    return List.of(slots);
  }
}
