package org.simt.source.java;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/** The basic blocks of a method's bytecode, with their loops and their live variables. */
final class FlowGraph {
  /** A basic block. */
  static final class Node {
    final List<AbstractInsnNode> instructions = new ArrayList<>();

    /** A jump's target and then the next block; a switch's cases and then its default. */
    final List<Node> successors = new ArrayList<>();

    final List<Node> predecessors = new ArrayList<>();

    /** The slots whose values on entry may be read. */
    final BitSet live = new BitSet();

    /** The slots that the block sets. */
    final BitSet assigned = new BitSet();

    /** The blocks of the loop that starts here; empty if none does. */
    final Set<Node> loop = new HashSet<>();

    /** Every block comes after those that lead to it, except along the way back in a loop. */
    int order;

    AbstractInsnNode last() {
      return instructions.get(instructions.size() - 1);
    }
  }

  private final Map<AbstractInsnNode, Node> nodes = new HashMap<>();
  private final List<Node> ordered = new ArrayList<>();
  private final Node entry;

  FlowGraph(MethodNode method) {
    cut(method);
    entry = nodeAt(method.instructions.getFirst());
    order();
    ordered.forEach(this::findLoops);
    findLiveSlots();
  }

  Node entry() {
    return entry;
  }

  /** The first instruction at or after this one that is not a label or a line number. */
  static @Nullable AbstractInsnNode firstFrom(@Nullable AbstractInsnNode start) {
    AbstractInsnNode instruction = start;
    while (instruction != null && instruction.getOpcode() < 0) {
      instruction = instruction.getNext();
    }
    return instruction;
  }

  private void cut(MethodNode method) {
    Set<AbstractInsnNode> targets = new HashSet<>();
    method.instructions.forEach(instruction -> targets.addAll(jumpTargets(instruction)));
    Node node = null;
    int count = 0;
    for (AbstractInsnNode instruction : method.instructions) {
      if (targets.contains(instruction)) {
        node = null;
      } else if (instruction.getOpcode() >= 0) {
        if (node == null) {
          node = new Node();
          node.order = count++;
          nodes.put(instruction, node);
        }
        node.instructions.add(instruction);
        node = fallsThrough(instruction) && jumpTargets(instruction).isEmpty() ? node : null;
      }
    }
  }

  /** Passes blocks that only jump, so that a loop's shape does not depend on who compiled it. */
  private Node nodeAt(AbstractInsnNode start) {
    AbstractInsnNode first = firstFrom(start);
    Set<AbstractInsnNode> passed = new HashSet<>();
    while (first instanceof JumpInsnNode jump
        && jump.getOpcode() == Opcodes.GOTO
        && passed.add(jump)) {
      first = firstFrom(jump.label);
    }
    return Objects.requireNonNull(nodes.get(first));
  }

  /** Reverse postorder. Later blocks are visited first, which keeps the order of the source. */
  private void order() {
    Set<Node> seen = new HashSet<>(List.of(entry));
    Deque<Node> path = new ArrayDeque<>(List.of(link(entry)));
    while (!path.isEmpty()) {
      Node next =
          path.element().successors.stream()
              .filter(successor -> !seen.contains(successor))
              .max(Comparator.comparingInt(successor -> successor.order))
              .orElse(null);
      if (next == null) {
        ordered.add(path.pop());
      } else {
        seen.add(next);
        path.push(link(next));
      }
    }
    Collections.reverse(ordered);
    for (int i = 0; i < ordered.size(); i++) {
      ordered.get(i).order = i;
    }
  }

  private Node link(Node node) {
    jumpTargets(node.last()).forEach(label -> node.successors.add(nodeAt(label)));
    if (fallsThrough(node.last())) {
      node.successors.add(nodeAt(node.last().getNext()));
    }
    node.successors.forEach(successor -> successor.predecessors.add(node));
    return node;
  }

  /** Java has no goto, so every edge back in the order closes a loop with one way in. */
  private void findLoops(Node header) {
    Deque<Node> work = new ArrayDeque<>();
    for (Node predecessor : header.predecessors) {
      if (predecessor.order >= header.order) {
        header.loop.add(header);
        work.add(predecessor);
      }
    }
    while (!work.isEmpty()) {
      Node node = work.remove();
      if (header.loop.add(node)) {
        work.addAll(node.predecessors);
      }
    }
  }

  private void findLiveSlots() {
    ordered.forEach(FlowGraph::findOwnSlots);
    for (boolean changed = true; changed; ) {
      changed = false;
      for (int i = ordered.size() - 1; i >= 0; i--) {
        Node node = ordered.get(i);
        BitSet later = new BitSet();
        node.successors.forEach(successor -> later.or(successor.live));
        later.andNot(node.assigned);
        later.andNot(node.live);
        node.live.or(later);
        changed |= !later.isEmpty();
      }
    }
  }

  private static void findOwnSlots(Node node) {
    for (int i = node.instructions.size() - 1; i >= 0; i--) {
      if (node.instructions.get(i) instanceof IincInsnNode increment) {
        node.live.set(increment.var);
        node.assigned.set(increment.var);
      } else if (node.instructions.get(i) instanceof VarInsnNode access) {
        boolean store = access.getOpcode() >= Opcodes.ISTORE;
        node.live.set(access.var, !store);
        node.assigned.set(access.var, store || node.assigned.get(access.var));
      }
    }
  }

  private static List<AbstractInsnNode> jumpTargets(AbstractInsnNode instruction) {
    List<AbstractInsnNode> labels = new ArrayList<>(0);
    if (instruction instanceof JumpInsnNode jump) {
      labels.add(jump.label);
    } else if (instruction instanceof TableSwitchInsnNode table) {
      labels.addAll(table.labels);
      labels.add(table.dflt);
    } else if (instruction instanceof LookupSwitchInsnNode lookup) {
      labels.addAll(lookup.labels);
      labels.add(lookup.dflt);
    }
    return labels;
  }

  private static boolean fallsThrough(AbstractInsnNode instruction) {
    int opcode = instruction.getOpcode();
    return (opcode < Opcodes.GOTO || opcode > Opcodes.RETURN) && opcode != Opcodes.ATHROW;
  }
}
