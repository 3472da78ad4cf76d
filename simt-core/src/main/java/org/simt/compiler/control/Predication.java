package org.simt.compiler.control;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.simt.compiler.analysis.ControlFlow;
import org.simt.compiler.analysis.Divergence;
import org.simt.compiler.analysis.Liveness;
import org.simt.compiler.cost.Costs;
import org.simt.compiler.ir.Accesses;
import org.simt.compiler.ir.BasicBlock;
import org.simt.compiler.ir.Node;
import org.simt.compiler.ir.Operands;
import org.simt.compiler.ir.Routine;
import org.simt.compiler.ir.Sequence;
import org.simt.execute.isa.Effect;
import org.simt.execute.isa.Opcode;
import org.simt.execute.isa.Operand.Predicate;
import org.simt.execute.warp.Space;

/**
 * Replaces a branch round a short arm, or between two, with guards on their instructions. The
 * limits are where {@code ptxas} 13 stops, on arms of growing size.
 */
public final class Predication {
  private static final int MOST_SLOTS = 8;

  /** A uniform branch is cheaper, since it needs no convergence barrier. */
  private static final int FEWER_IF_UNIFORM = 2;

  /** An arm may be longer if that lets its global loads overlap with others. */
  private static final int MOST_SLOTS_OVERLAPPED = 20;

  private static final int LEAST_WORK_TO_OVERLAP = 4;

  private final Routine routine;
  private final Liveness liveness;
  private final Divergence divergence;
  private final Edges edges;

  /** Whether each block loads from global memory. */
  private final boolean[] loads;

  private Predication(Routine routine, ControlFlow flow) {
    this.routine = routine;
    liveness = new Liveness(routine, flow);
    divergence = new Divergence(routine, flow);
    edges = new Edges(flow);
    loads = new boolean[flow.size()];
    for (BasicBlock block : flow.order()) {
      for (Node node : block.nodes()) {
        Space space = node.space();
        loads[block.index()] |=
            node.effect() == Effect.LOAD
                && !node.isRemovedLoad()
                && (space == null || space == Space.GLOBAL);
      }
    }
  }

  /** Works from inner branches outwards. */
  public static void run(Routine routine) {
    ControlFlow flow = new ControlFlow(routine);
    Predication predication = new Predication(routine, flow);
    for (int index = flow.size() - 1; index >= 0; index--) {
      BasicBlock block = flow.block(index);
      if (block.forks() && !predication.convertArms(block)) {
        predication.convertExit(block);
      }
    }
  }

  private boolean convertArms(BasicBlock fork) {
    BasicBlock taken = fork.targets().get(0);
    BasicBlock fallen = requireNonNull(fork.next());
    BasicBlock merge = fork.join();
    if (merge == null) {
      return false;
    }
    int limit = limit(fork) - (taken == merge || fallen == merge ? 0 : 1);
    for (BasicBlock arm : List.of(fallen, taken)) {
      if (arm != merge && (arm.next() != merge || !fits(arm, fork, merge, limit))) {
        return false;
      }
    }
    Predicate condition = requireNonNull(fork.branch().guard());
    Edges.dropBranch(fork);
    if (fallen != merge) {
      guard(fallen, Operands.not(condition), taken, fork);
    }
    if (taken != merge) {
      guard(taken, condition, merge, fork);
    }
    goOn(fork, merge, true);
    return true;
  }

  /** An arm that ends in {@code exit}. */
  private void convertExit(BasicBlock fork) {
    Predicate condition = requireNonNull(fork.branch().guard());
    List<BasicBlock> ways = List.of(requireNonNull(fork.next()), fork.targets().get(0));
    for (int way = 0; way < 2; way++) {
      BasicBlock arm = ways.get(way);
      BasicBlock other = ways.get(1 - way);
      if (arm.next() == null && fits(arm, fork, other, limit(fork))) {
        Edges.dropBranch(fork);
        guard(arm, way == 0 ? Operands.not(condition) : condition, other, fork);
        goOn(fork, other, false);
        return;
      }
    }
  }

  private void goOn(BasicBlock fork, BasicBlock next, boolean bothLeadThere) {
    edges.unfork(fork, next, bothLeadThere);
    loads[fork.index()] |= edges.isPrivate(next) && loads[next.index()];
    edges.extend(fork);
  }

  private int limit(BasicBlock fork) {
    return MOST_SLOTS - (divergence.varies(fork.branch()) ? 0 : FEWER_IF_UNIFORM);
  }

  private boolean fits(BasicBlock arm, BasicBlock fork, BasicBlock after, int limit) {
    if (!edges.isPrivate(arm) || !arm.targets().isEmpty()) {
      return false;
    }
    int room = limit;
    if (loads[arm.index()]) {
      boolean overlaps = loads[fork.index()] || loads[after.index()];
      room = overlaps ? MOST_SLOTS_OVERLAPPED : hidesLatency(after) ? limit : 0;
    }
    int condition = requireNonNull(fork.branch().guard()).index();
    for (Node node : arm.nodes()) {
      room -= Costs.of(node).size();
      if (room < 0 || !takesGuard(node)) {
        return false;
      }
      for (int register : node.writes()) {
        if (register == condition) {
          return false;
        }
      }
    }
    return true;
  }

  /** Whether a block begins with enough work to be worth starting before a load has returned. */
  private static boolean hidesLatency(BasicBlock block) {
    int work = 0;
    for (Node node : block.nodes()) {
      if (node.effect() == Effect.FENCE || node.effect() == Effect.BOUNDARY) {
        break;
      }
      if (!node.isRemovedLoad()
          && (++work == LEAST_WORK_TO_OVERLAP || node.space() == Space.SHARED)) {
        return true;
      }
    }
    return false;
  }

  private static boolean takesGuard(Node node) {
    return switch (node.effect()) {
      case PURE, ADVICE, NOTE -> !Costs.branches(node);
      case LOAD, STORE -> Accesses.isPlain(node);
      case BOUNDARY -> node.is(Opcode.EXIT) && !node.has(Node.AS_WRITTEN);
      case COLLECTIVE, FENCE -> false;
    };
  }

  /**
   * Appends an arm under a guard.
   *
   * @param others where the lanes that the guard turns off go on
   */
  private void guard(BasicBlock arm, Predicate guard, BasicBlock others, BasicBlock fork) {
    List<Node> to = fork.nodes();
    loads[fork.index()] |= loads[arm.index()];
    Map<Predicate, Predicate> combined = new HashMap<>();
    for (Node node : arm.nodes()) {
      boolean owns = node.replacesResults();
      Predicate inner = node.guard();
      if (inner != null && !combined.containsKey(inner)) {
        Predicate nested = routine.newPredicate();
        combined.put(inner, nested);
        Node both = Node.of(Opcode.AND.with("pred"), node.origin(), nested, guard, inner);
        // The comparison that made the inner guard takes the outer one as an operand.
        both.setCost(Sequence.FREE);
        to.add(both);
      }
      node.setGuard(inner == null ? guard : combined.get(inner));
      for (int register : node.writes()) {
        owns &= !liveness.isLiveIn(register, others);
        combined.remove(new Predicate(register, false));
        combined.remove(new Predicate(register, true));
      }
      node.setOwnsResults(owns);
      to.add(node);
    }
  }
}
