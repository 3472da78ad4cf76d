package org.simt.compiler.emit;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;
import org.simt.compiler.analysis.ControlFlow;
import org.simt.compiler.analysis.Liveness;
import org.simt.compiler.ir.BasicBlock;
import org.simt.compiler.ir.Node;
import org.simt.compiler.ir.Routine;
import org.simt.execute.isa.Effect;
import org.simt.execute.warp.Registers;

/**
 * Packs a routine's virtual registers into as few rows as a linear scan can, since a warp's rows
 * are the simulator's largest cost in the host's cache. Words, wides, predicates and tokens are
 * apart.
 */
final class RegisterAllocation {
  /** The kinds of register, in the order of their scoreboard entries. */
  enum Kind {
    WORD,
    WIDE,
    PREDICATE,
    TOKEN;

    static Kind ofWidth(int bits) {
      return switch (bits) {
        case Routine.TOKEN_BITS -> TOKEN;
        case 1 -> PREDICATE;
        case Long.SIZE -> WIDE;
        default -> WORD;
      };
    }
  }

  private final Routine routine;
  private final int[] starts;
  private final int[] ends;
  private final int[] rows;
  private final Map<Kind, Integer> counts = new EnumMap<>(Kind.class);

  RegisterAllocation(Routine routine, ControlFlow flow) {
    this.routine = routine;
    starts = new int[routine.registerCount()];
    ends = new int[routine.registerCount()];
    rows = new int[routine.registerCount()];
    Arrays.fill(starts, Integer.MAX_VALUE);
    findLiveRanges(new Liveness(routine, flow));
    routine.nodes().forEach(this::keepUnreadResults);
    rows[Routine.CARRY] = Registers.CARRY / 2;
    rows[Routine.FRAME_POINTER] = Registers.FRAME_POINTER;
    scan(Kind.WORD, 0);
    scan(Kind.WIDE, routine.isKernel() ? 0 : Registers.FRAME_POINTER + 1);
    scan(Kind.PREDICATE, Registers.RESERVED_PREDICATES);
    scan(Kind.TOKEN, 0);
  }

  int row(int register) {
    return rows[register];
  }

  Kind kind(int register) {
    return Kind.ofWidth(routine.bits(register));
  }

  int rowCount(Kind kind) {
    return counts.getOrDefault(kind, 0);
  }

  private void findLiveRanges(Liveness liveness) {
    int position = 0;
    for (BasicBlock block : routine.blocks()) {
      cover(liveness.in(block), position);
      for (Node node : block.nodes()) {
        cover(node.reads(), ++position);
        // Only an operation with one result, lane by lane, may overwrite its own sources.
        if (node.effect() != Effect.PURE || node.writes().length > 1) {
          cover(node.writes(), position);
        }
        cover(node.writes(), ++position);
      }
      cover(liveness.out(block), ++position);
      position++;
    }
  }

  /**
   * The unread part of a vector load keeps its row until a part that is read is done with. The next
   * write of that row would otherwise have to wait for memory.
   */
  private void keepUnreadResults(Node node) {
    if (node.effect() != Effect.LOAD) {
      return;
    }
    int arrival = Integer.MAX_VALUE;
    for (int register : node.writes()) {
      arrival = isUnread(register) ? arrival : Math.min(arrival, ends[register]);
    }
    for (int register : node.writes()) {
      if (isUnread(register) && arrival != Integer.MAX_VALUE) {
        ends[register] = arrival;
      }
    }
  }

  private boolean isUnread(int register) {
    return ends[register] <= starts[register] + 1;
  }

  private void cover(int[] registers, int position) {
    for (int register : registers) {
      starts[register] = Math.min(starts[register], position);
      ends[register] = position;
    }
  }

  private void scan(Kind kind, int reserved) {
    long[] byStart = new long[rows.length];
    long[] byEnd = new long[rows.length];
    int ranges = 0;
    for (int register = Routine.FIRST_REGISTER; register < rows.length; register++) {
      if (starts[register] != Integer.MAX_VALUE && kind(register) == kind) {
        byStart[ranges] = ((long) starts[register] << Integer.SIZE) | register;
        byEnd[ranges++] = ((long) ends[register] << Integer.SIZE) | register;
      }
    }
    Arrays.sort(byStart, 0, ranges);
    Arrays.sort(byEnd, 0, ranges);
    int[] free = new int[ranges];
    int freeCount = 0;
    int used = reserved;
    int ended = 0;
    for (int i = 0; i < ranges; i++) {
      int register = (int) byStart[i];
      while (ends[(int) byEnd[ended]] < starts[register]) {
        free[freeCount++] = rows[(int) byEnd[ended++]];
      }
      rows[register] = freeCount > 0 ? free[--freeCount] : used++;
    }
    counts.put(kind, used);
  }
}
