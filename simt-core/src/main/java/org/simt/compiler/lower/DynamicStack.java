package org.simt.compiler.lower;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.simt.compiler.ir.Node;
import org.simt.compiler.ir.Operands;
import org.simt.compiler.ir.Routine;
import org.simt.execute.isa.Family;
import org.simt.execute.isa.Form;
import org.simt.execute.isa.Opcode;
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
    if (node.family() != Family.STACK) {
      return false;
    }
    int count = node.operands().size();
    if (!(node.form().modifiers().equals(List.of("u64"))
            || node.form().modifiers().equals(List.of("u32")))
        || (node.is(Opcode.ALLOCA) ? count != 2 && count != 3 : count != 1)) {
      throw blocks.refuse("cannot run " + node.form() + ": its type or operands are wrong");
    }
    String type = node.form().modifiers().get(0);
    if (node.is(Opcode.ALLOCA)) {
      allocate(node, type);
    } else if (node.is(Opcode.STACKSAVE)) {
      blocks.check(blocks.add(Opcode.CVT.with(type + ".u64"), node.operand(0), top()));
    } else {
      blocks.check(blocks.add(Opcode.CVT.with("u64." + type), top(), node.operand(0)));
    }
    return true;
  }

  private void allocate(Node node, String type) {
    long alignment = alignmentBytes(node);
    Register padded = compute(Opcode.ADD.with("u64"), top(), Immediate.of(alignment - 1));
    Register start = compute(Opcode.AND.with("b64"), padded, Immediate.of(-alignment));
    Register asked = compute(Opcode.CVT.with("u64." + type), node.operand(1));
    Register size = compute(Opcode.MIN.with("u64"), asked, Immediate.of(Trap.ALLOCA_BYTES + 1));
    Register limit =
        compute(Opcode.ADD.with("u64"), blocks.routine().frameBase(), Immediate.of(endOffset));
    blocks.add(Opcode.ADD.with("u64"), top(), start, size);
    blocks.check(blocks.add(Opcode.CVT.with(type + ".u64"), node.operand(0), start));
    Predicate overflows = blocks.routine().newPredicate();
    Predicate runs = blocks.guard() == null ? Operands.TRUE : blocks.guard();
    blocks.add(Opcode.SETP.with("gt.and.u64"), overflows, top(), limit, runs).setGuard(null);
    blocks.add(Opcode.TRAP.with("alloca")).setGuard(overflows);
  }

  private long alignmentBytes(Node alloca) {
    if (alloca.operands().size() == 2) {
      return LEAST_ALIGNMENT_BYTES;
    }
    if (!(alloca.operand(2) instanceof Immediate stated) || Long.bitCount(stated.bits()) > 1) {
      throw blocks.refuse(
          "cannot run " + alloca.form() + ": its alignment must be a constant power of two");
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
          Node.of(
              Opcode.ADD.with("u64"),
              blocks.origin(),
              top,
              routine.frameBase(),
              Immediate.of(offset));
      routine.blocks().get(0).nodes().add(0, start);
    }
    return top;
  }

  private Register compute(Form form, Operand... sources) {
    return blocks.compute(form, Long.SIZE, sources);
  }
}
