package org.simt.compiler.machine;

import static org.simt.execute.program.Mnemonic.R2UR;
import static org.simt.execute.program.Mnemonic.UIADD3_64;
import static org.simt.execute.program.Mnemonic.UMOV;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.simt.compiler.analysis.Divergence;
import org.simt.compiler.analysis.Readers;
import org.simt.compiler.cost.Costs;
import org.simt.compiler.ir.BasicBlock;
import org.simt.compiler.ir.Node;
import org.simt.compiler.ir.Operands;
import org.simt.compiler.ir.Routine;
import org.simt.compiler.ir.Sequence;
import org.simt.execute.isa.Effect;
import org.simt.execute.isa.Opcode;
import org.simt.execute.isa.Operand;

/**
 * Puts the descriptors of {@code wgmma} in uniform registers. What they are computed from moves to
 * the uniform datapath, as far back as it is provably the same in all lanes. A descriptor that is
 * not takes an R2UR for each half. A product needs its descriptors side by side, so one from
 * another block takes a UMOV for each.
 */
public final class MatrixDescriptors {
  private final Routine routine;
  private final Map<Integer, List<Node>> writers = new HashMap<>();

  /**
   * The registers that may differ by lane. A warp that multiplies is whole, so no branch counts.
   */
  private final BitSet varying = new BitSet();

  private MatrixDescriptors(Routine routine) {
    this.routine = routine;
    for (Node node : routine.nodes()) {
      for (int register : node.writes()) {
        writers.computeIfAbsent(register, none -> new ArrayList<>(1)).add(node);
      }
    }
  }

  public static void assign(Routine routine) {
    List<Node> products =
        routine.nodes().stream().filter(node -> node.is(Opcode.WGMMA_MMA_ASYNC)).toList();
    if (!products.isEmpty()) {
      MatrixDescriptors descriptors = new MatrixDescriptors(routine);
      descriptors.findVarying();
      descriptors.moveSources(products);
      routine.blocks().forEach(descriptors::copyIntoPlace);
    }
  }

  private static List<Operand> descriptorsOf(Node node) {
    return node.is(Opcode.WGMMA_MMA_ASYNC)
        ? node.operands().subList(node.operand(1) instanceof Operand.Vector ? 2 : 1, 3)
        : List.of();
  }

  private void findVarying() {
    Readers readers = new Readers(routine);
    Deque<Node> pending = new ArrayDeque<>();
    routine.nodes().stream().filter(Divergence::differsByLane).forEach(pending::add);
    while (!pending.isEmpty()) {
      Node node = pending.pop();
      for (int register : node.writes()) {
        if (!varying.get(register) && !broadcasts(node)) {
          varying.set(register);
          pending.addAll(readers.of(register));
        }
      }
    }
  }

  /** The idiom by which programs tell {@code ptxas} that a warp's number is uniform. */
  private static boolean broadcasts(Node node) {
    return node.is(Opcode.SHFL)
        && node.has("idx")
        && Operands.isInteger(node.operand(2))
        && Operands.isImmediate(node.operand(3), 31);
  }

  private void moveSources(List<Node> products) {
    Deque<Integer> pending = new ArrayDeque<>();
    products.stream()
        .flatMap(product -> descriptorsOf(product).stream())
        .filter(descriptor -> !Operands.isConstant(descriptor))
        .forEach(descriptor -> pending.add(Operands.id(descriptor)));
    BitSet done = (BitSet) varying.clone();
    while (!pending.isEmpty()) {
      int register = pending.pop();
      if (done.get(register)) {
        continue;
      }
      done.set(register);
      for (Node node : writers.getOrDefault(register, List.of())) {
        if (node.effect() == Effect.PURE && UniformDatapath.hasTwins(node)) {
          boolean wideSum = node.addsConstant() && Costs.of(node).size() > 1;
          node.setCost(wideSum ? Sequence.issue(UIADD3_64) : UniformDatapath.uniformCost(node));
          for (int source : node.reads()) {
            pending.push(source);
          }
        }
      }
    }
  }

  private void copyIntoPlace(BasicBlock block) {
    List<Node> nodes = new ArrayList<>();
    BitSet computedHere = new BitSet();
    for (Node node : block.nodes()) {
      for (Operand descriptor : descriptorsOf(node)) {
        int id = Operands.id(descriptor);
        boolean varies = id != Operands.NONE && varying.get(id);
        if (varies || id == Operands.NONE || !computedHere.get(id)) {
          Operand token = routine.newRegister(Routine.TOKEN_BITS);
          Sequence halves = Sequence.repeat(varies ? R2UR : UMOV, 2);
          nodes.add(Node.token("descriptor", halves, node.origin(), token, descriptor));
          node.await(token);
        }
      }
      Arrays.stream(node.writes()).forEach(computedHere::set);
      nodes.add(node);
    }
    block.setNodes(nodes);
  }
}
