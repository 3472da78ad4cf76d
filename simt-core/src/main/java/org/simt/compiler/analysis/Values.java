package org.simt.compiler.analysis;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.simt.compiler.ir.BasicBlock;
import org.simt.compiler.ir.Node;
import org.simt.compiler.ir.Operands;
import org.simt.compiler.ir.Routine;
import org.simt.execute.isa.Operand;

/**
 * A walk through a routine that knows how each register was computed. It knows stable registers
 * everywhere, and the others from their last write in the straight run of blocks that leads here.
 */
public final class Values {
  /** A rewrite of one node at a time. It may change what a node reads, but not what it writes. */
  public interface Rule {
    /** Rewrites a node, or leaves it. */
    void apply(Node node, Values values);
  }

  private final Routine routine;
  private final ControlFlow flow;
  private final Definitions definitions;
  private final @Nullable Node[] writers;
  private final int[] writtenAt;
  private BasicBlock block;
  private List<Node> passed = new ArrayList<>();
  private int now = 1;
  private int runStart = 1;

  private Values(Routine routine) {
    this.routine = routine;
    flow = new ControlFlow(routine);
    definitions = new Definitions(routine, flow);
    writers = new Node[routine.registerCount()];
    writtenAt = new int[writers.length];
    block = flow.block(0);
  }

  /** Applies the rules in turn to each node, and to a node before those that it dominates. */
  public static void walk(Routine routine, Rule... rules) {
    Values values = new Values(routine);
    for (BasicBlock block : values.flow.order()) {
      values.enter(block);
      for (Node node : block.nodes()) {
        for (Rule rule : rules) {
          rule.apply(node, values);
        }
        values.pass(node);
      }
      block.setNodes(values.passed);
    }
  }

  private void enter(BasicBlock next) {
    int[] from = flow.predecessors(next.index());
    if (from.length != 1 || from[0] != block.index()) {
      runStart = now;
    }
    block = next;
    passed = new ArrayList<>(next.nodes().size());
  }

  private void pass(Node node) {
    for (int register : node.writes()) {
      writers[register] = node;
      writtenAt[register] = now;
    }
    passed.add(node);
    now++;
  }

  /** Puts in front of the present node a copy of it, whose one result no one reads. */
  public void insertDeadCopy(Node node) {
    Node dead = node.copy();
    dead.setOperand(0, routine.newRegister(routine.bits(node.writes()[0])));
    passed.add(dead);
  }

  /** As they were when the walk began. */
  public Definitions definitions() {
    return definitions;
  }

  /** The unguarded node whose only result an operand of the present node holds. */
  public @Nullable Node writer(Operand operand) {
    int register = Operands.id(operand);
    if (register == Operands.NONE
        || (writtenAt[register] < runStart && !definitions.isStable(register))) {
      return null;
    }
    Node writer = writers[register];
    return writer != null
            && writer.guard() == null
            && writer.writes().length == 1
            && Operands.id(writer.operand(0)) == register
        ? writer
        : null;
  }

  /** An operand's {@link #writer}, if all that it read is unchanged, so it could be redone here. */
  public @Nullable Node producer(Operand operand) {
    Node writer = writer(operand);
    if (writer == null) {
      return null;
    }
    int then = writtenAt[Operands.id(operand)];
    for (int source : writer.reads()) {
      if (then >= runStart ? writtenAt[source] >= then : !definitions.isStable(source)) {
        return null;
      }
    }
    return writer;
  }

  /** Whether an earlier node has always run by now, and would compute the same result again. */
  public boolean isAvailable(Node earlier) {
    int register = earlier.writes()[0];
    return producer(earlier.operand(0)) == earlier
        && (writtenAt[register] >= runStart
            || flow.dominates(requireNonNull(definitions.home(register)), block));
  }
}
