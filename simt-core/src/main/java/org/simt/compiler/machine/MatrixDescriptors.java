package org.simt.compiler.machine;

import static org.simt.execute.program.Mnemonic.R2UR;
import static org.simt.execute.program.Mnemonic.UIADD3_64;

import java.util.ArrayDeque;
import java.util.ArrayList;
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
import org.simt.execute.isa.Operand.Register;

/**
 * Puts the descriptors of {@code wgmma} in uniform registers. What they are computed from moves to
 * the uniform datapath, as far back as it is provably the same in all lanes. A descriptor that is
 * not takes an R2UR for each half.
 */
public final class MatrixDescriptors {
  private final Routine routine;
  private final Map<Integer, List<Node>> writers = new HashMap<>();

  /** The registers that may differ by lane. A warp that multiplies is whole, so no branch counts. */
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
      routine.blocks().forEach(descriptors::copyVarying);
    }
  }

  private static List<Integer> descriptorsOf(Node product) {
    return product.operands().stream()
        .filter(operand -> operand instanceof Register register && register.isWide())
        .map(Operands::id)
        .toList();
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
    products.forEach(product -> pending.addAll(descriptorsOf(product)));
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

  private void copyVarying(BasicBlock block) {
    List<Node> nodes = new ArrayList<>();
    for (Node node : block.nodes()) {
      for (int id : node.is(Opcode.WGMMA_MMA_ASYNC) ? descriptorsOf(node) : List.<Integer>of()) {
        if (varying.get(id)) {
          Operand token = routine.newRegister(Routine.TOKEN_BITS);
          Operand source = new Register(id, Long.SIZE);
          Sequence halves = Sequence.issue(R2UR, R2UR);
          nodes.add(Node.token("descriptor", halves, node.origin(), token, source));
          node.await(token);
        }
      }
      nodes.add(node);
    }
    block.setNodes(nodes);
  }
}
