package org.simt.compiler.analysis;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import org.simt.compiler.ir.BasicBlock;
import org.simt.compiler.ir.Node;
import org.simt.compiler.ir.Operands;
import org.simt.compiler.ir.Routine;
import org.simt.execute.isa.Opcode;
import org.simt.execute.isa.Operand;
import org.simt.execute.isa.Operand.Immediate;
import org.simt.execute.isa.Operand.Special;
import org.simt.execute.warp.Space;

/** Which values and branches the compiler cannot prove to be the same in all of a warp's lanes. */
public final class Divergence {
  /**
   * Past this mean depth of divergent branches all is taken to vary, which keeps the work linear.
   */
  private static final int DEEPEST_NESTING = 32;

  private final ControlFlow flow;
  private final Liveness liveness;
  private final boolean[] varies;
  private final boolean[] parted;

  /** For each block, the join of the last divergent branch that was followed through it. */
  private final int[] followedTo;

  private final List<List<Use>> uses = new ArrayList<>();
  private final Deque<Integer> pending = new ArrayDeque<>();
  private long blocksFollowed;

  private record Use(Node node, BasicBlock block) {}

  public Divergence(Routine routine, ControlFlow flow) {
    this.flow = flow;
    liveness = new Liveness(routine, flow);
    varies = new boolean[routine.registerCount()];
    parted = new boolean[flow.size()];
    followedTo = new int[flow.size()];
    Arrays.fill(followedTo, -1);
    // A function may be called by any of a warp's lanes.
    Arrays.fill(parted, !routine.isKernel());
    for (int register = 0; register < varies.length; register++) {
      uses.add(new ArrayList<>(0));
    }
    for (BasicBlock block : flow.order()) {
      for (Node node : block.nodes()) {
        for (int register : node.reads()) {
          uses.get(register).add(new Use(node, block));
        }
        if (differsByLane(node)) {
          taintResults(node);
        }
      }
    }
    propagate();
  }

  /** Whether its results may differ by lane, even if its sources do not. */
  public static boolean differsByLane(Node node) {
    if (node.is(Opcode.MOV) && node.operand(1) instanceof Special special) {
      String name = special.name();
      return name.startsWith("%tid") || name.startsWith("%lane") || name.startsWith("%clock");
    }
    return switch (node.opcode().uniformity()) {
      case VARIES -> true;
      case AS_ADDRESS ->
          node.space() == null || node.space() == Space.LOCAL || node.form().isStrong();
      case IN_FULL_WARP -> !agrees(node);
      case AS_SOURCES, DATAPATH, ALWAYS -> false;
    };
  }

  /** Whether all lanes get one result, whatever they put in. */
  private static boolean agrees(Node node) {
    return switch (node.opcode().uniformity()) {
      case ALWAYS -> true;
      // Each group of lanes that has a mask of its own gets a result of its own.
      case IN_FULL_WARP ->
          node.operand(node.operands().size() - 1) instanceof Immediate mask
              && (int) mask.bits() == -1;
      case VARIES, AS_SOURCES, DATAPATH, AS_ADDRESS -> false;
    };
  }

  private void propagate() {
    while (!pending.isEmpty()) {
      for (Use use : uses.get(pending.pop())) {
        if (!agrees(use.node)) {
          taintResults(use.node);
        }
        if (use.block.splits() && use.node == use.block.branch()) {
          part(use.block);
        }
        if (blocksFollowed > (long) DEEPEST_NESTING * flow.size()) {
          Arrays.fill(varies, true);
          Arrays.fill(parted, true);
          return;
        }
      }
    }
  }

  /** What is written between a divergent branch and its join differs by lane after the join. */
  private void part(BasicBlock fork) {
    BasicBlock join = fork.join();
    boolean meets = join != null && flow.contains(join);
    int end = join != null && meets ? join.index() : flow.size();
    Deque<BasicBlock> region = new ArrayDeque<>(fork.successors());
    while (!region.isEmpty()) {
      BasicBlock block = region.pop();
      if (block.index() == end || followedTo[block.index()] == end) {
        continue;
      }
      followedTo[block.index()] = end;
      parted[block.index()] = true;
      blocksFollowed++;
      region.addAll(block.successors());
      if (meets) {
        taintWhatReaches(flow.block(end), block);
      }
    }
  }

  private void taintWhatReaches(BasicBlock join, BasicBlock block) {
    for (Node node : block.nodes()) {
      for (int register : node.writes()) {
        if (liveness.isLiveIn(register, join)) {
          taint(register);
        }
      }
    }
  }

  private void taintResults(Node node) {
    for (int register : node.writes()) {
      taint(register);
    }
  }

  private void taint(int register) {
    if (!varies[register]) {
      varies[register] = true;
      pending.push(register);
    }
  }

  public boolean varies(int register) {
    return register >= varies.length || varies[register];
  }

  public boolean varies(Operand operand) {
    return Operands.id(operand) != Operands.NONE && varies(Operands.id(operand));
  }

  /** Whether anything that a node reads may differ between lanes. */
  public boolean varies(Node node) {
    for (int register : node.reads()) {
      if (varies(register)) {
        return true;
      }
    }
    return false;
  }

  /** Whether a block may run while some of the warp's lanes are on another path. */
  public boolean isParted(BasicBlock block) {
    return parted[block.index()];
  }
}
