package org.simt.compiler.registers;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.simt.compiler.cost.Costs;
import org.simt.compiler.ir.BasicBlock;
import org.simt.compiler.ir.Node;
import org.simt.compiler.ir.Operands;
import org.simt.compiler.ir.Routine;
import org.simt.execute.isa.Form;
import org.simt.execute.isa.Opcode;
import org.simt.execute.isa.Operand;
import org.simt.execute.isa.Operand.Address;
import org.simt.execute.isa.Operand.Register;
import org.simt.execute.isa.memory.Transfers;

/**
 * Keeps in local memory the values that do not fit the registers. Each is stored after every write
 * and loaded before a read, unless an instruction close by has just had it in a register.
 */
public final class Spills {
  /** The registers left free for values on their way to and from memory. */
  private static final int STAGING_REGISTERS = 4;

  /** For how many nodes a spilled value stays in its staging register. */
  private static final int REUSE_NODES = 4;

  private record Staged(Register register, int place) {}

  private final Routine routine;
  private final Map<Integer, Address> homes = new HashMap<>();
  private final Map<Integer, Staged> staged = new HashMap<>();

  private Spills(Routine routine) {
    this.routine = routine;
  }

  /** Spills until the routine's values fill at most {@code limit} registers, or none can go. */
  public static Pressure run(Pressure pressure, int limit) {
    Routine routine = pressure.routine();
    Spills spills = new Spills(routine);
    SpillChoice.of(routine, pressure, limit - STAGING_REGISTERS).stream().forEach(spills::house);
    routine.blocks().forEach(spills::rewrite);
    return pressure.again();
  }

  private void house(int register) {
    int bytes = bits(register) / Byte.SIZE;
    homes.put(register, new Address(routine.frameBase(), routine.reserveSpill(bytes)));
  }

  private int bits(int register) {
    return Math.max(routine.bits(register), Integer.SIZE);
  }

  private void rewrite(BasicBlock block) {
    UnaryOperator<Operand> toStaged =
        operand -> {
          Staged copy = staged.get(Operands.id(operand));
          return copy == null ? operand : Operands.renumber(operand, copy.register().index());
        };
    List<Node> nodes = new ArrayList<>();
    staged.clear();
    for (int place = 0; place < block.nodes().size(); place++) {
      Node node = block.nodes().get(place);
      int[] results = node.writes();
      stage(node.reads(), node, place, true, nodes);
      node.mapReads(toStaged);
      stage(results, node, place, !node.replacesResults(), nodes);
      node.mapResults(toStaged);
      nodes.add(node);
      store(results, node, nodes);
    }
    block.setNodes(nodes);
  }

  /** Gives each spilled register a staging one, which holds its value if that is needed. */
  private void stage(int[] registers, Node user, int place, boolean needsValue, List<Node> nodes) {
    for (int register : registers) {
      Address home = homes.get(register);
      if (home == null) {
        continue;
      }
      Staged last = staged.get(register);
      boolean reused = needsValue && last != null && place - last.place() <= REUSE_NODES;
      Register copy =
          last != null && reused ? last.register() : routine.newRegister(bits(register));
      if (needsValue && !reused) {
        nodes.add(access(Opcode.LD, copy, user, copy, home));
      }
      staged.put(register, new Staged(copy, place));
    }
  }

  private void store(int[] results, Node writer, List<Node> nodes) {
    for (int register : results) {
      Address home = homes.get(register);
      Staged copy = staged.get(register);
      if (home != null && copy != null) {
        nodes.add(access(Opcode.ST, copy.register(), writer, home, copy.register()));
      }
    }
  }

  private static Node access(Opcode opcode, Register value, Node user, Operand... operands) {
    Form form = opcode.with("local." + Transfers.SPILL + ".b" + value.bits());
    Node access = Node.of(form, user.origin(), operands);
    access.setCost(Costs.of(access));
    return access;
  }
}
