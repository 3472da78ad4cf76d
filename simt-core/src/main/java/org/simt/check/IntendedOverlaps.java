package org.simt.check;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import org.simt.execute.isa.control.Branch;
import org.simt.execute.program.Instruction;
import org.simt.execute.program.Program;
import org.simt.execute.warp.MemoryAccess;

/** Finds the loads that are meant to overlap a write, by what becomes of their values. */
final class IntendedOverlaps {
  /** How many instructions may lie between a load and the use that tells. */
  private static final int REACH = 24;

  private IntendedOverlaps() {}

  /** The pcs of the loads whose value soon decides whether their loop goes on. */
  static BitSet polls(Program program) {
    List<Instruction> code = program.instructions();
    BitSet polls = new BitSet();
    // The innermost loop around each pc, as the range that a backward branch spans.
    int[] loopStarts = new int[code.size()];
    int[] loopEnds = new int[code.size()];
    Arrays.fill(loopEnds, -1);
    BitSet inLoop = new BitSet();
    for (int end = 0; end < code.size(); end++) {
      if (code.get(end).operation() instanceof Branch branch && branch.spins()) {
        for (int pc = inLoop.nextClearBit(branch.target());
            pc <= end;
            pc = inLoop.nextClearBit(pc)) {
          inLoop.set(pc);
          loopStarts[pc] = branch.target();
          loopEnds[pc] = end;
        }
      }
    }
    for (int pc = inLoop.nextSetBit(0); pc >= 0; pc = inLoop.nextSetBit(pc + 1)) {
      int start = loopStarts[pc];
      int end = loopEnds[pc];
      IntPredicate decidesLoop =
          use ->
              use <= end
                  && code.get(use).operation() instanceof Branch branch
                  && (branch.target() <= start || branch.target() > end || use + 1 == end);
      polls.set(pc, feeds(code, pc, decidesLoop));
    }
    return polls;
  }

  /**
   * The pcs of the loads whose value soon goes into a compare-and-swap. That is how the CUDA
   * programming guide starts a retry loop, and a stale guess only costs one more try.
   */
  static BitSet guesses(Program program) {
    List<Instruction> code = program.instructions();
    IntPredicate swaps = pc -> code.get(pc).operation().comparesAndSwaps();
    BitSet guesses = new BitSet();
    for (int use = 0; use < code.size(); use++) {
      if (swaps.test(use)) {
        for (int pc = Math.max(0, use - REACH); pc < use; pc++) {
          guesses.set(pc, feeds(code, pc, swaps));
        }
      }
    }
    return guesses;
  }

  /** Whether an instruction is a load on whose value one of some uses soon depends. */
  private static boolean feeds(List<Instruction> code, int load, IntPredicate uses) {
    if (code.get(load).operation().accessKind() != MemoryAccess.Kind.LOAD) {
      return false;
    }
    BitSet derived = new BitSet();
    Arrays.stream(code.get(load).writes()).forEach(derived::set);
    for (int pc = load + 1; pc <= Math.min(code.size() - 1, load + REACH); pc++) {
      Instruction instruction = code.get(pc);
      boolean depends = Arrays.stream(instruction.reads()).anyMatch(derived::get);
      if (depends && uses.test(pc)) {
        return true;
      }
      for (int register : instruction.writes()) {
        derived.set(register, depends);
      }
    }
    return false;
  }
}
