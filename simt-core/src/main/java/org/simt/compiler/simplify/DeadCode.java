package org.simt.compiler.simplify;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Predicate;
import org.simt.compiler.ir.Accesses;
import org.simt.compiler.ir.BasicBlock;
import org.simt.compiler.ir.Node;
import org.simt.compiler.ir.Routine;
import org.simt.execute.isa.Effect;
import org.simt.execute.isa.Opcode;

/**
 * Removes arithmetic and plain loads whose results nothing needs, and makes a reduction of an
 * atomic whose result nothing reads. Such a load leaves a free node, since it may still be a bug.
 */
public final class DeadCode {
  private DeadCode() {}

  /** A register is needed or not as a whole, so this finds the most after {@link Webs}. */
  public static void remove(Routine routine) {
    boolean[] needed = neededRegisters(routine, node -> !isRemovable(node));
    boolean[] checked = neededRegisters(routine, DeadCode::stays);
    for (BasicBlock block : routine.blocks()) {
      List<Node> kept = new ArrayList<>(block.nodes().size());
      for (Node node : block.nodes()) {
        boolean used = writesAny(node, checked);
        if (isRemovable(node) && stays(node) && !writesAny(node, needed)) {
          node.waive();
        }
        if (!used && hasReduction(node)) {
          node.become(
              node.form().as(Opcode.RED), node.operands().subList(1, node.operands().size()));
        }
        if (Accesses.readsTexture(node)) {
          UnreadChannels.remove(node, checked);
        }
        boolean idles = node.isCopy() && node.operand(0).equals(node.operand(1));
        if ((used && !idles) || stays(node)) {
          kept.add(node);
        }
      }
      block.setNodes(kept);
    }
  }

  /** The machine checks no index and no removed load, so what only they need costs nothing. */
  public static void waiveCheckArithmetic(Routine routine) {
    if (routine.nodes().stream().noneMatch(DeadCode::onlyChecks)) {
      return;
    }
    boolean[] checked = neededRegisters(routine, DeadCode::onlyChecks);
    boolean[] needed =
        neededRegisters(routine, node -> node.effect() != Effect.PURE && !onlyChecks(node));
    for (Node node : routine.nodes()) {
      if (onlyChecks(node)
          || (node.effect() == Effect.PURE
              && writesAny(node, checked)
              && !writesAny(node, needed))) {
        node.waive();
      }
    }
  }

  private static boolean writesAny(Node node, boolean[] registers) {
    for (int register : node.writes()) {
      if (registers[register]) {
        return true;
      }
    }
    return false;
  }

  private static boolean[] neededRegisters(Routine routine, Predicate<Node> isRoot) {
    List<List<Node>> writers = new ArrayList<>();
    for (int register = 0; register < routine.registerCount(); register++) {
      writers.add(new ArrayList<>(0));
    }
    Deque<Node> pending = new ArrayDeque<>();
    for (Node node : routine.nodes()) {
      if (isRoot.test(node)) {
        pending.push(node);
      }
      for (int register : node.writes()) {
        writers.get(register).add(node);
      }
    }
    boolean[] needed = new boolean[routine.registerCount()];
    while (!pending.isEmpty()) {
      for (int register : pending.pop().reads()) {
        if (!needed[register]) {
          needed[register] = true;
          pending.addAll(writers.get(register));
        }
      }
    }
    return needed;
  }

  private static boolean onlyChecks(Node node) {
    return node.is(Opcode.SIMT_BOUNDS) || node.isRemovedLoad();
  }

  /** Whether a node is kept in some form, whoever reads its results. */
  private static boolean stays(Node node) {
    return !isRemovable(node) || (node.is(Opcode.LD) && !node.isInFrame());
  }

  private static boolean isRemovable(Node node) {
    return node.effect() == Effect.PURE || (node.effect() == Effect.LOAD && node.is(Opcode.LD));
  }

  private static boolean hasReduction(Node node) {
    return node.is(Opcode.ATOM)
        && !(node.has("cas") || node.has("exch") || node.has("acquire") || node.has("acq_rel"));
  }
}
