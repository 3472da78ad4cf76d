package org.simt.compiler.simplify;

import java.util.Arrays;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.simt.compiler.analysis.ControlFlow;
import org.simt.compiler.analysis.Liveness;
import org.simt.compiler.ir.BasicBlock;
import org.simt.compiler.ir.Node;
import org.simt.compiler.ir.Operands;
import org.simt.compiler.ir.Routine;
import org.simt.execute.isa.Operand;

/**
 * Gives each web, a set of writes that reach common reads, a register of its own. A register that
 * is reused for unrelated values thus becomes several stable ones.
 */
public final class Webs {
  private final Routine routine;
  private final ControlFlow flow;
  private final Liveness liveness;

  /** A union-find forest of values: one for each write, and for each register entering a block. */
  private int[] parents = new int[64];

  private int valueCount;
  private final int[] firstValues;
  private final int[] current;

  /** The block in which each register last got its {@link #current} value. */
  private final @Nullable BasicBlock[] seenIn;

  private Webs(Routine routine) {
    this.routine = routine;
    flow = new ControlFlow(routine);
    liveness = new Liveness(routine, flow);
    firstValues = new int[flow.size()];
    current = new int[routine.registerCount()];
    seenIn = new BasicBlock[current.length];
  }

  /** Renames a routine's registers. */
  public static void split(Routine routine) {
    Webs webs = new Webs(routine);
    boolean[] reused = webs.reusedRegisters();
    int[][] entering = new int[webs.flow.size()][];
    for (BasicBlock block : webs.flow.order()) {
      entering[block.index()] = webs.numberEntering(block, reused);
    }
    int firstWrite = webs.valueCount;
    webs.connect(entering, reused);
    webs.rename(entering, reused, firstWrite);
  }

  private boolean[] reusedRegisters() {
    boolean[] written = new boolean[current.length];
    boolean[] reused = new boolean[current.length];
    for (Node node : routine.nodes()) {
      for (int register : node.writes()) {
        reused[register] = written[register] && register >= Routine.FIRST_REGISTER;
        written[register] = true;
      }
    }
    return reused;
  }

  private int[] numberEntering(BasicBlock block, boolean[] reused) {
    firstValues[block.index()] = valueCount;
    int[] live = liveness.in(block);
    int count = 0;
    for (int register : live) {
      if (reused[register]) {
        live[count++] = register;
        newValue();
      }
    }
    return Arrays.copyOf(live, count);
  }

  private void connect(int[][] entering, boolean[] reused) {
    for (BasicBlock block : flow.order()) {
      enter(block, entering);
      for (Node node : block.nodes()) {
        for (int register : node.writes()) {
          if (reused[register] && startsValue(node, register, block)) {
            current[register] = newValue();
          }
        }
      }
      for (int successor : flow.successors(block.index())) {
        for (int i = 0; i < entering[successor].length; i++) {
          parents[root(firstValues[successor] + i)] = root(current[entering[successor][i]]);
        }
      }
    }
  }

  private void rename(int[][] entering, boolean[] reused, int firstWrite) {
    int[] names = new int[valueCount];
    UnaryOperator<Operand> toWeb =
        operand -> {
          int register = Operands.id(operand);
          if (register == Operands.NONE || !reused[register]) {
            return operand;
          }
          int web = root(current[register]);
          if (names[web] == 0) {
            names[web] = routine.newId(routine.bits(register));
          }
          return Operands.renumber(operand, names[web]);
        };
    int nextValue = firstWrite;
    for (BasicBlock block : flow.order()) {
      enter(block, entering);
      for (Node node : block.nodes()) {
        if (touches(node.reads(), reused)) {
          node.mapReads(toWeb);
        }
        for (int register : node.writes()) {
          if (reused[register] && startsValue(node, register, block)) {
            current[register] = nextValue++;
          }
        }
        if (touches(node.writes(), reused)) {
          node.mapResults(toWeb);
        }
      }
    }
  }

  /** A guarded write goes on with the value before it, if there is one. */
  private boolean startsValue(Node node, int register, BasicBlock block) {
    boolean starts = node.replacesResults() || seenIn[register] != block;
    seenIn[register] = block;
    return starts;
  }

  private void enter(BasicBlock block, int[][] entering) {
    for (Node node : block.nodes()) {
      for (int register : node.writes()) {
        seenIn[register] = null;
      }
    }
    int[] registers = entering[block.index()];
    for (int i = 0; i < registers.length; i++) {
      current[registers[i]] = firstValues[block.index()] + i;
      seenIn[registers[i]] = block;
    }
  }

  private static boolean touches(int[] registers, boolean[] reused) {
    for (int register : registers) {
      if (reused[register]) {
        return true;
      }
    }
    return false;
  }

  private int newValue() {
    if (valueCount == parents.length) {
      parents = Arrays.copyOf(parents, 2 * valueCount);
    }
    parents[valueCount] = valueCount;
    return valueCount++;
  }

  private int root(int value) {
    while (parents[value] != value) {
      parents[value] = parents[parents[value]];
      value = parents[value];
    }
    return value;
  }
}
