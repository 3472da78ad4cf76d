package org.simt.compiler.analysis;

import static java.util.Objects.requireNonNull;

import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.simt.compiler.ir.BasicBlock;
import org.simt.compiler.ir.Node;
import org.simt.compiler.ir.Routine;
import org.simt.execute.isa.Family;
import org.simt.execute.isa.Opcode;

/**
 * Marks the loops that may be waiting for another thread, so that a path yields when it repeats
 * one: those that use the result of an atomic, a volatile or acquire load, or an mbarrier test, and
 * those with a fence, which makes a plain load read again.
 */
public final class SpinLoops {
  private SpinLoops() {}

  /** Marks the loops of a kernel and of all that it calls. */
  public static void mark(List<Routine> routines) {
    Map<Routine, BitSet> readRegisters = new HashMap<>();
    boolean calleesPoll = false;
    for (Routine routine : routines) {
      BitSet read = new BitSet();
      for (Node node : routine.nodes()) {
        for (int register : node.reads()) {
          read.set(register);
        }
      }
      readRegisters.put(routine, read);
      calleesPoll |= !routine.isKernel() && polls(routine.nodes(), read, false);
    }
    for (Routine routine : routines) {
      mark(routine, requireNonNull(readRegisters.get(routine)), calleesPoll);
    }
  }

  private static void mark(Routine routine, BitSet read, boolean calleesPoll) {
    if (!polls(routine.nodes(), read, calleesPoll)) {
      return;
    }
    ControlFlow flow = new ControlFlow(routine);
    Loops loops = new Loops(flow);
    for (BasicBlock block : flow.order()) {
      if (polls(block.nodes(), read, calleesPoll)) {
        for (Loop loop = loops.around(block); loop != null; loop = loop.parent()) {
          loop.header().markSpinning();
        }
      }
      for (BasicBlock successor : block.successors()) {
        boolean irreducible =
            successor.index() <= block.index() && !flow.dominates(successor, block);
        if (irreducible) {
          successor.markSpinning();
        }
      }
    }
  }

  private static boolean polls(List<Node> nodes, BitSet read, boolean calleesPoll) {
    for (Node node : nodes) {
      if (node.family() == Family.ORDER || (node.is(Opcode.CALL) && calleesPoll)) {
        return true;
      }
      if (node.is(Opcode.ATOM)
          || node.is(Opcode.MBARRIER)
          || (node.is(Opcode.LD) && node.form().isStrong())) {
        for (int register : node.writes()) {
          if (read.get(register)) {
            return true;
          }
        }
      }
    }
    return false;
  }
}
