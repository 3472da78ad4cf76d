package org.simt.compiler.lower;

import java.util.ArrayList;
import java.util.List;
import org.simt.compiler.ir.Node;
import org.simt.execute.isa.Form;
import org.simt.execute.isa.Opcode;
import org.simt.execute.isa.Operand;
import org.simt.execute.isa.Operand.Register;
import org.simt.execute.isa.Operand.Vector;
import org.simt.execute.isa.PtxType;

/**
 * Spells out the f32 arithmetic that came with sm_100 in older instructions. They give the same
 * bits, and are what the GPUs that simt models would have to run.
 */
final class BlackwellForms {
  private final BlockBuilder blocks;

  BlackwellForms(BlockBuilder blocks) {
    this.blocks = blocks;
  }

  /** Appends what a node stands for, or returns false if it is none of these forms. */
  boolean lower(Node node) {
    int count = node.operands().size();
    boolean adds =
        count == (node.is(Opcode.FMA) ? 4 : node.is(Opcode.ADD) || node.is(Opcode.SUB) ? 3 : -1);
    if ((adds || (node.is(Opcode.MUL) && count == 3)) && node.has("f32x2")) {
      onEachOfPair(node);
    } else if (adds && node.has("f32") && (node.has("f16") || node.has("bf16"))) {
      widenFirst(node, node.has("f16") ? "f16" : "bf16");
    } else if ((node.is(Opcode.MIN) || node.is(Opcode.MAX))
        && count == 4
        && node.type() == PtxType.F32) {
      twoAtATime(node);
    } else {
      return false;
    }
    return true;
  }

  private void onEachOfPair(Node node) {
    List<Operand> lower = new ArrayList<>();
    List<Operand> upper = new ArrayList<>();
    for (Operand source : node.operands().subList(1, node.operands().size())) {
      Vector halves = new Vector(List.of(word(), word()));
      blocks.check(blocks.add(Opcode.MOV.with("b64"), halves, source)).setGuard(null);
      lower.add(halves.elements().get(0));
      upper.add(halves.elements().get(1));
    }
    Form form = node.form().minus("f32x2").plus("f32");
    Vector results = new Vector(List.of(compute(form, lower), compute(form, upper)));
    blocks.check(blocks.add(Opcode.MOV.with("b64"), node.operand(0), results));
  }

  /** In mixed precision, every source but the last has the narrow type. */
  private void widenFirst(Node node, String narrow) {
    Operand[] operands = node.operands().toArray(Operand[]::new);
    for (int i = 1; i < operands.length - 1; i++) {
      operands[i] = compute(Opcode.CVT.with("f32." + narrow), List.of(operands[i]));
    }
    blocks.check(blocks.add(node.form().minus(narrow), operands));
  }

  private void twoAtATime(Node node) {
    List<Operand> sources = new ArrayList<>(node.operands().subList(1, 4));
    if (node.has("abs")) {
      sources.replaceAll(source -> compute(Opcode.ABS.with("f32"), List.of(source)));
    }
    Form form = node.form().minus("abs");
    Operand first = compute(form, sources.subList(0, 2));
    blocks.check(blocks.add(form, node.operand(0), first, sources.get(2)));
  }

  private Operand compute(Form form, List<Operand> sources) {
    return blocks.compute(form, Integer.SIZE, sources.toArray(Operand[]::new));
  }

  private Register word() {
    return blocks.routine().newRegister(Integer.SIZE);
  }
}
