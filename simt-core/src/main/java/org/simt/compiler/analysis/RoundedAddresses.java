package org.simt.compiler.analysis;

import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import org.simt.compiler.ir.Mark;
import org.simt.compiler.ir.Node;
import org.simt.compiler.ir.Routine;
import org.simt.execute.isa.Opcode;
import org.simt.execute.isa.Operand;

/**
 * Marks the accesses whose address may have been rounded down to a half or a word, as {@code p &
 * ~3} or {@code p - (p & 3)}. The checker takes only such an atomic for a narrower one.
 */
public final class RoundedAddresses {
  private static final Set<Opcode> CARRIERS =
      Set.of(Opcode.MOV, Opcode.CVT, Opcode.CVTA, Opcode.ADD, Opcode.SUB, Opcode.SELP);

  private RoundedAddresses() {}

  /** Marks a kernel as written, and all that it calls. */
  public static void mark(List<Routine> routines, boolean debug) {
    if (routines.stream()
        .anyMatch(each -> each.nodes().stream().anyMatch(RoundedAddresses::masks))) {
      for (Routine routine : routines) {
        // An argument, or a variable that a debug build keeps in memory, cannot be followed.
        mark(routine, debug || !routine.isKernel());
      }
    }
  }

  private static void mark(Routine routine, boolean all) {
    BitSet rounded = roundedRegisters(routine);
    for (Node node : routine.nodes()) {
      if (all || node.operands().stream().anyMatch(operand -> isBasedOn(operand, rounded))) {
        node.setMarks(node.marks().stream().map(Mark::rounded).toList());
      }
    }
  }

  private static BitSet roundedRegisters(Routine routine) {
    Readers readers = new Readers(routine);
    BitSet rounded = new BitSet();
    ArrayDeque<Node> work = new ArrayDeque<>();
    routine.nodes().stream().filter(RoundedAddresses::masks).forEach(work::add);
    while (!work.isEmpty()) {
      for (int register : work.removeFirst().writes()) {
        if (!rounded.get(register)) {
          rounded.set(register);
          readers.of(register).stream()
              .filter(reader -> CARRIERS.contains(reader.opcode()))
              .forEach(work::add);
        }
      }
    }
    return rounded;
  }

  private static boolean isBasedOn(Operand operand, BitSet registers) {
    return operand instanceof Operand.Address address
        && address.base() instanceof Operand.Register base
        && registers.get(base.index());
  }

  private static boolean masks(Node node) {
    return node.is(Opcode.AND)
        && node.operand(2) instanceof Operand.Immediate mask
        && LongStream.of(~1, ~2, ~3, 1, 2, 3).anyMatch(bits -> bits == (int) mask.bits());
  }
}
