package org.simt.compiler.lower;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.simt.compiler.ir.Node;
import org.simt.compiler.ir.Operands;
import org.simt.compiler.ir.Routine;
import org.simt.execute.isa.Operand;
import org.simt.execute.isa.Operand.Immediate;
import org.simt.execute.isa.Operand.Predicate;
import org.simt.execute.isa.Operand.Register;
import org.simt.execute.isa.control.Trap;

/**
 * Lowers {@code alloca}, {@code stacksave} and {@code stackrestore}. A function that uses one gets
 * a fixed area of its frame, and a register that points to the first free byte of it.
 */
final class DynamicStack {
  private static final int LEAST_ALIGNMENT_BYTES = 8;

  private final BlockBuilder blocks;
  private @Nullable Register top;
  private long endOffset;

  DynamicStack(BlockBuilder blocks) {
    this.blocks = blocks;
  }

  /** Appends what a node stands for, or returns false if it does not concern the stack. */
  boolean lower(Node node) {
    if (!node.is("alloca") && !node.is("stacksave") && !node.is("stackrestore")) {
      return false;
    }
    int count = node.operands().size();
    if (!(node.modifiers().equals(List.of("u64")) || node.modifiers().equals(List.of("u32")))
        || (node.is("alloca") ? count != 2 && count != 3 : count != 1)) {
      throw blocks.refuse("cannot run " + node.opcode() + ": its type or operands are wrong");
    }
    String type = node.modifiers().get(0);
    if (node.is("alloca")) {
      allocate(node, type);
    } else if (node.is("stacksave")) {
      blocks.check(blocks.add("cvt." + type + ".u64", node.operand(0), top()));
    } else {
      blocks.check(blocks.add("cvt.u64." + type, top(), node.operand(0)));
    }
    return true;
  }

  private void allocate(Node node, String type) {
    long alignment = alignmentBytes(node);
    Register padded = compute("add.u64", top(), Immediate.of(alignment - 1));
    Register start = compute("and.b64", padded, Immediate.of(-alignment));
    Register asked = compute("cvt.u64." + type, node.operand(1));
    Register size = compute("min.u64", asked, Immediate.of(Trap.ALLOCA_BYTES + 1));
    Register limit = compute("add.u64", blocks.routine().frameBase(), Immediate.of(endOffset));
    blocks.add("add.u64", top(), start, size);
    blocks.check(blocks.add("cvt." + type + ".u64", node.operand(0), start));
    Predicate overflows = blocks.routine().newPredicate();
    Predicate runs = blocks.guard() == null ? Operands.TRUE : blocks.guard();
    blocks.add("setp.gt.and.u64", overflows, top(), limit, runs).setGuard(null);
    blocks.add("trap.alloca").setGuard(overflows);
  }

  private long alignmentBytes(Node alloca) {
    if (alloca.operands().size() == 2) {
      return LEAST_ALIGNMENT_BYTES;
    }
    if (!(alloca.operand(2) instanceof Immediate stated) || Long.bitCount(stated.bits()) > 1) {
      throw blocks.refuse(
          "cannot run " + alloca.opcode() + ": its alignment must be a constant power of two");
    }
    return Math.max(stated.bits(), LEAST_ALIGNMENT_BYTES);
  }

  private Register top() {
    if (top == null) {
      Routine routine = blocks.routine();
      long offset = routine.reserve(Trap.ALLOCA_BYTES, Routine.FRAME_ALIGNMENT);
      endOffset = offset + Trap.ALLOCA_BYTES;
      top = routine.newRegister(Long.SIZE);
      Node start =
          Node.of("add.u64", blocks.origin(), top, routine.frameBase(), Immediate.of(offset));
      routine.blocks().get(0).nodes().add(0, start);
    }
    return top;
  }

  private Register compute(String opcode, Operand... sources) {
    return blocks.compute(opcode, Long.SIZE, sources);
  }
}
