package org.simt.compiler.machine;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.simt.compiler.analysis.ControlFlow;
import org.simt.compiler.analysis.Definitions;
import org.simt.compiler.analysis.LowBits;
import org.simt.compiler.ir.Accesses;
import org.simt.compiler.ir.BasicBlock;
import org.simt.compiler.ir.Node;
import org.simt.compiler.ir.Operands;
import org.simt.compiler.ir.Routine;
import org.simt.execute.isa.Operand;
import org.simt.execute.isa.Operand.Address;
import org.simt.execute.isa.Operand.Register;
import org.simt.execute.isa.Operand.Vector;
import org.simt.execute.warp.Space;

/**
 * Merges loads or stores of adjacent words into one of 64 or 128 bits. Only in shared, local and
 * constant memory, which the compiler lays out itself, can it prove the alignment.
 */
public final class VectorAccesses {
  private static final int WIDEST_BYTES = 16;

  /** Each node is compared with every open family, so their number is bounded. */
  private static final int MOST_FAMILIES = 32;

  /** Accesses that may merge: no write to their base, and no conflicting access, parts them. */
  private record Family(boolean loads, Space space, Operand base, int elementBytes) {}

  private final Routine routine;
  private final ControlFlow flow;
  private final Definitions definitions;
  private @Nullable LowBits lowBits;
  private final Map<Family, NavigableMap<Long, Node>> open = new LinkedHashMap<>();
  private final Map<Node, Integer> positions = new HashMap<>();
  private final Set<Node> merged = new HashSet<>();

  private VectorAccesses(Routine routine) {
    this.routine = routine;
    flow = new ControlFlow(routine);
    definitions = new Definitions(routine, flow);
  }

  /** A merged load stands where the first stood, and a merged store where the last did. */
  public static void merge(Routine routine) {
    VectorAccesses accesses = new VectorAccesses(routine);
    for (BasicBlock block : routine.blocks()) {
      for (Node node : block.nodes()) {
        accesses.visit(node);
      }
      accesses.closeIf(family -> true);
      block.nodes().removeIf(accesses.merged::contains);
    }
  }

  private void visit(Node node) {
    Family own = familyOf(node);
    if (!open.isEmpty()) {
      boolean crowded = open.size() > MOST_FAMILIES;
      closeIf(family -> !family.equals(own) && (crowded || conflicts(node, family)));
    }
    if (own != null) {
      long offset = Accesses.address(node).offset();
      NavigableMap<Long, Node> members = open.get(own);
      if (!own.loads && members != null && members.containsKey(offset)) {
        closeIf(own::equals);
      }
      positions.put(node, positions.size());
      open.computeIfAbsent(own, family -> new TreeMap<>()).putIfAbsent(offset, node);
    }
  }

  private @Nullable Family familyOf(Node node) {
    if (!Accesses.isPlain(node) || node.guard() != null || node.modifiers().size() != 2) {
      return null;
    }
    Space space = Accesses.space(node);
    int bytes = node.type().bytes();
    if (node.has("frame")
        || (space != Space.SHARED && space != Space.LOCAL && space != Space.CONSTANT)
        || (bytes != Integer.BYTES && bytes != Long.BYTES)) {
      return null;
    }
    Operand data = Accesses.data(node).get(0);
    boolean movable =
        data instanceof Register register
            ? register.bits() == Byte.SIZE * bytes && definitions.isStable(register.index())
            : Operands.isInteger(data);
    return movable ? new Family(node.is("ld"), space, Accesses.address(node).base(), bytes) : null;
  }

  private static boolean conflicts(Node node, Family family) {
    for (int register : node.writes()) {
      if (register == Operands.id(family.base)) {
        return true;
      }
    }
    Space space = Accesses.space(node);
    boolean aliases = space == null || space == family.space;
    return switch (node.effect()) {
      case PURE, NOTE, COLLECTIVE -> false;
      case LOAD -> aliases && !family.loads;
      case STORE -> aliases;
      case FENCE, BOUNDARY -> true;
    };
  }

  private void closeIf(java.util.function.Predicate<Family> ends) {
    for (var families = open.entrySet().iterator(); families.hasNext(); ) {
      Map.Entry<Family, NavigableMap<Long, Node>> entry = families.next();
      if (ends.test(entry.getKey())) {
        mergeAll(entry.getKey(), entry.getValue());
        families.remove();
      }
    }
  }

  private void mergeAll(Family family, NavigableMap<Long, Node> members) {
    while (members.size() > 1) {
      long offset = members.firstKey();
      List<Node> run = new ArrayList<>(List.of(requireNonNull(members.remove(offset))));
      if (members.firstKey() != offset + family.elementBytes) {
        continue;
      }
      // A constant load reads at most 64 bits.
      int widest = family.space == Space.CONSTANT ? Long.BYTES : WIDEST_BYTES;
      int most = Math.min(widest, alignment(run.get(0))) / family.elementBytes;
      int count = 1;
      while (count < most && members.containsKey(offset + (long) count * family.elementBytes)) {
        count++;
      }
      while (run.size() < Integer.highestOneBit(count)) {
        run.add(requireNonNull(members.remove(members.firstKey())));
      }
      if (run.size() > 1) {
        mergeRun(run, family);
      }
    }
  }

  private int alignment(Node access) {
    if (lowBits == null) {
      lowBits = new LowBits(routine, flow);
    }
    return lowBits.alignment(Accesses.address(access));
  }

  private void mergeRun(List<Node> run, Family family) {
    List<Operand> data = new ArrayList<>();
    for (Node access : run) {
      data.add(Accesses.data(access).get(0));
    }
    Address address = Accesses.address(run.get(0));
    run.sort(Comparator.comparing(access -> requireNonNull(positions.get(access))));
    Node kept = run.remove(family.loads ? 0 : run.size() - 1);
    merged.addAll(run);
    String space =
        family.space == Space.CONSTANT ? "const" : family.space == Space.LOCAL ? "local" : "shared";
    kept.become(
        kept.name(),
        List.of(space, "v" + data.size(), "b" + Byte.SIZE * family.elementBytes),
        family.loads ? List.of(new Vector(data), address) : List.of(address, new Vector(data)));
  }
}
