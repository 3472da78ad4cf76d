package org.simt.source.java;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.Frame;
import org.simt.source.java.FlowGraph.Node;
import org.simt.source.java.ssa.Condition;
import org.simt.source.java.ssa.Conditions;
import org.simt.source.java.ssa.Conditions.Relation;
import org.simt.source.java.ssa.Exit;
import org.simt.source.java.ssa.Graph;
import org.simt.source.java.ssa.Value;

/** Translates one basic block of a method, with the branch that ends it. */
final class BlockTranslator {
  /** Counts a branch whose condition is known, so that unrolling changes no count. */
  private static final String FOLDED_BRANCH = "//@simt.branch";

  /** The relation of each pair of opcodes from {@code ifeq} on; one of a pair is its opposite. */
  private static final List<Relation> RELATIONS =
      List.of(Relation.NOT_EQUAL, Relation.LESS, Relation.GREATER);

  private final Translation translation;
  private final Graph graph;
  private final Conditions conditions;
  private final Method method;
  private final @Nullable Site caller;

  BlockTranslator(Translation translation, Method method, @Nullable Site caller) {
    this.translation = translation;
    this.graph = translation.graph;
    this.conditions = translation.conditions;
    this.method = method;
    this.caller = caller;
  }

  /** Runs the block on {@code state}, and returns the edges that control can take from it. */
  List<Edge> translate(Node node, State state) {
    Evaluator evaluator = new Evaluator(translation, state);
    for (AbstractInsnNode instruction : node.instructions) {
      translation.moveTo(new Site(method, instruction, caller));
      int opcode = instruction.getOpcode();
      if (opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN) {
        return List.of(new Edge(graph.jump(), state, null));
      } else if (opcode == Opcodes.TABLESWITCH || opcode == Opcodes.LOOKUPSWITCH) {
        return choose(node, state);
      } else if (instruction instanceof JumpInsnNode && opcode != Opcodes.GOTO) {
        return conditional(node, state);
      } else if (isFailure(instruction)) {
        new RuntimeCalls(translation).failAssertion();
        return List.of();
      } else if (instruction instanceof MethodInsnNode call) {
        if (!new Calls(translation, state).translate(call)) {
          return List.of();
        }
      } else {
        execute(instruction, state.frame(), evaluator);
      }
    }
    return List.of(new Edge(graph.jump(), state, node.successors.get(0)));
  }

  /** A failed {@code assert}, or the exception of a method such as {@link Math#addExact}. */
  private boolean isFailure(AbstractInsnNode instruction) {
    return instruction.getOpcode() == Opcodes.NEW
        && (method.isBuiltIn()
            || ((TypeInsnNode) instruction).desc.equals("java/lang/AssertionError"));
  }

  private void execute(AbstractInsnNode instruction, Frame<Item> frame, Evaluator evaluator) {
    try {
      frame.execute(instruction, evaluator);
    } catch (AnalyzerException e) {
      throw translation.refuse("has invalid bytecode: " + e.getMessage());
    }
  }

  private List<Edge> conditional(Node node, State state) {
    Condition jumps = condition(node.last().getOpcode(), state.frame());
    Node target = node.successors.get(0);
    Node next = node.successors.get(1);
    if (target.successors.equals(next.successors) && truthOf(target) + truthOf(next) == 1) {
      // This is how javac turns a comparison into a boolean; the source has no branch here.
      Condition truth = truthOf(target) == 1 ? jumps : jumps.not();
      state.frame().push(new Item.Scalar(conditions.toBoolean(truth)));
      return List.of(new Edge(graph.jump(), state, target.successors.get(0)));
    }
    if (jumps.isConstant()) {
      if (!StaticFields.isAssertionSwitch(node.last().getPrevious())) {
        countFoldedBranch();
      }
      return List.of(new Edge(graph.jump(), state, jumps.holds() ? target : next));
    }
    List<Exit> exits = graph.branch(jumps, !method.isBuiltIn());
    return List.of(new Edge(exits.get(0), state, target), new Edge(exits.get(1), state, next));
  }

  /** 0 or 1 for a block that only pushes that constant, and -1 for any other. */
  private static int truthOf(Node node) {
    int length = node.instructions.size() - (node.last().getOpcode() == Opcodes.GOTO ? 1 : 0);
    int constant = node.instructions.get(0).getOpcode() - Opcodes.ICONST_0;
    return length == 1 && (constant == 0 || constant == 1) ? constant : -1;
  }

  private Condition condition(int opcode, Frame<Item> frame) {
    if (opcode > Opcodes.IF_ICMPLE) {
      throw translation.unsupported("a comparison of references");
    }
    Item top = frame.pop();
    Item.Comparison operands;
    if (opcode >= Opcodes.IF_ICMPEQ) {
      operands = new Item.Comparison(translation.scalar(frame.pop()), translation.scalar(top), 1);
    } else if (top instanceof Item.Comparison comparison) {
      operands = comparison;
    } else {
      operands = new Item.Comparison(translation.scalar(top), graph.constant(0), 1);
    }
    int test = (opcode - Opcodes.IFEQ) % (Opcodes.IF_ICMPEQ - Opcodes.IFEQ);
    Condition condition =
        conditions.compare(
            RELATIONS.get(test / 2), operands.a(), operands.b(), operands.nanOrder());
    return switch (Opcodes.IFEQ + test) {
      case Opcodes.IFEQ, Opcodes.IFGE, Opcodes.IFLE -> condition.not();
      default -> condition;
    };
  }

  /** A switch tests its labels in turn, as nvcc has it do unless told otherwise. */
  private List<Edge> choose(Node node, State state) {
    Value key = translation.scalar(state.frame().pop());
    int cases = node.successors.size() - 1;
    Node otherwise = node.successors.get(cases);
    List<Edge> edges = new ArrayList<>();
    for (int i = 0; i < cases; i++) {
      Node target = node.successors.get(i);
      if (target == otherwise) {
        continue;
      }
      int label =
          node.last() instanceof TableSwitchInsnNode table
              ? table.min + i
              : ((LookupSwitchInsnNode) node.last()).keys.get(i);
      Condition matches =
          conditions.compare(Relation.NOT_EQUAL, key, graph.constant(label), 1).not();
      if (matches.isConstant()) {
        countFoldedBranch();
        if (matches.holds()) {
          otherwise = target;
          break;
        }
      } else {
        List<Exit> exits = graph.branch(matches, !method.isBuiltIn());
        edges.add(new Edge(exits.get(0), state, target));
        graph.enter(List.of(exits.get(1)));
      }
    }
    edges.add(new Edge(graph.jump(), state, otherwise));
    return edges;
  }

  private void countFoldedBranch() {
    if (!method.isBuiltIn()) {
      graph.note(FOLDED_BRANCH);
    }
  }
}
