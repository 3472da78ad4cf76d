package org.simt.compiler.ir;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.simt.execute.isa.Operand;
import org.simt.execute.isa.Operand.Address;
import org.simt.execute.isa.Operand.Predicate;
import org.simt.execute.isa.Operand.Register;
import org.simt.execute.isa.PtxType;
import org.simt.execute.isa.control.TripCount.Stride;
import org.simt.execute.program.Origin;
import org.simt.execute.program.Slot;
import org.simt.execute.program.Target;

/** One instruction: a PTX opcode, or one of the few that only the compiler makes. */
public final class Node {
  /**
   * Machine work that computes nothing here, such as loading a parameter that operations read as a
   * constant. Its result, if any, is a token that other nodes {@link #await}.
   */
  public static final String TOKEN = "token";

  /** Counts a removed branch; its operand is the condition. */
  public static final String WRITTEN_BRANCH = "written";

  /** Gives the trips of an unrolled loop and counts its branches: result, start and bound. */
  public static final String TRIP_COUNT = "trips";

  /** The index check of a Java kernel. */
  public static final String INDEX_CHECK = "simt";

  /** The modifier of a {@code bra} or {@code exit} that counts as a branch of the source. */
  public static final String AS_WRITTEN = "written";

  private final Origin origin;
  private String name;
  private List<String> modifiers;
  private List<Operand> operands;
  private Effect effect;
  private @Nullable Predicate guard;
  private boolean ownsResults;
  private List<Operand> awaited = List.of();
  private @Nullable List<Slot> cost;
  private boolean waived;
  private @Nullable CallSite callSite;
  private @Nullable Target target;
  private @Nullable Stride stride;
  private int @Nullable [] reads;
  private int @Nullable [] writes;

  public Node(String name, List<String> modifiers, List<Operand> operands, Origin origin) {
    this.name = name;
    this.modifiers = modifiers;
    this.operands = operands;
    this.origin = origin;
    effect = Effect.of(this);
  }

  /** A node from a whole opcode, such as {@code add.s32}. */
  public static Node of(String opcode, Origin origin, Operand... operands) {
    List<String> parts = List.of(opcode.split("\\.", -1));
    return new Node(parts.get(0), parts.subList(1, parts.size()), List.of(operands), origin);
  }

  /** A {@link #TOKEN} node, whose one modifier says for a listing what the machine does there. */
  public static Node token(String work, List<Slot> cost, Origin origin, Operand... operands) {
    Node token = new Node(TOKEN, List.of(work), List.of(operands), origin);
    token.cost = cost;
    return token;
  }

  /** The move of a value into a register or predicate. */
  public static Node move(Operand result, Operand value, Origin origin) {
    return new Node("mov", List.of(moveType(result)), List.of(result, value), origin);
  }

  public Node copy() {
    Node copy = new Node(name, modifiers, operands, origin);
    copy.guard = guard;
    copy.ownsResults = ownsResults;
    copy.awaited = awaited;
    copy.cost = cost;
    copy.waived = waived;
    copy.callSite = callSite;
    copy.stride = stride;
    return copy;
  }

  public String name() {
    return name;
  }

  public boolean is(String opcodeName) {
    return name.equals(opcodeName);
  }

  public List<String> modifiers() {
    return modifiers;
  }

  public boolean has(String modifier) {
    return modifiers.contains(modifier);
  }

  public String opcode() {
    return modifiers.isEmpty() ? name : name + '.' + String.join(".", modifiers);
  }

  public List<Operand> operands() {
    return operands;
  }

  public Operand operand(int position) {
    return operands.get(position);
  }

  public Origin origin() {
    return origin;
  }

  public Effect effect() {
    return effect;
  }

  /** The first type that the opcode names, which for {@code cvt} is the result's. */
  public PtxType type() {
    for (String modifier : modifiers) {
      PtxType type = PtxType.named(modifier);
      if (type != null) {
        return type;
      }
    }
    return PtxType.B32;
  }

  /** The last type that the opcode names, which for {@code cvt} is the source's. */
  public PtxType sourceType() {
    for (int i = modifiers.size() - 1; i >= 0; i--) {
      PtxType type = PtxType.named(modifiers.get(i));
      if (type != null) {
        return type;
      }
    }
    return PtxType.B32;
  }

  /** Whether this is the wrapping 32- or 64-bit form of {@code add}, {@code mul.lo} or the like. */
  public boolean isInteger(String opcodeName) {
    if (!is(opcodeName) || modifiers.size() != (has("lo") ? 2 : 1)) {
      return false;
    }
    return switch (type()) {
      case B32, U32, S32, B64, U64, S64 -> true;
      default -> false;
    };
  }

  public boolean addsConstant() {
    return isInteger("add") && Operands.isInteger(operand(2));
  }

  /** Whether this is the move of one register, predicate or constant into another. */
  public boolean isCopy() {
    return is("mov")
        && Operands.id(operand(0)) != Operands.NONE
        && (Operands.id(operand(1)) != Operands.NONE || Operands.isConstant(operand(1)));
  }

  /** Whether this is a {@code cvt} that only extends or cuts an integer. */
  public boolean isIntegerConversion() {
    return is("cvt") && modifiers.size() == 2 && !type().isFloat() && !sourceType().isFloat();
  }

  /** Whether this is an access that is meant to see, or be seen by, other threads. */
  public boolean isStrong() {
    return has("volatile") || has("relaxed") || has("acquire") || has("mmio") || has("cv");
  }

  /** Whether operand 0 holds results. */
  public boolean hasResult() {
    if (operands.isEmpty() || operand(0) instanceof Address) {
      return false;
    }
    return switch (name) {
      case "bar", "barrier" -> has("red");
      case "brx", "call", "nanosleep", "pmevent", "cp", WRITTEN_BRANCH, INDEX_CHECK -> false;
      default -> true;
    };
  }

  /** Makes this another instruction, with the same guard and origin. */
  public void become(String newName, List<String> newModifiers, List<Operand> newOperands) {
    name = newName;
    modifiers = newModifiers;
    setOperands(newOperands);
    effect = Effect.of(this);
  }

  public void become(String opcode, Operand... newOperands) {
    Node model = of(opcode, origin, newOperands);
    become(model.name, model.modifiers, model.operands);
  }

  /** Makes this a move of a value into its result. */
  public void becomeMove(Operand value) {
    awaited = List.of();
    become("mov", List.of(moveType(operand(0))), List.of(operand(0), value));
  }

  private static String moveType(Operand result) {
    return result instanceof Register register ? "b" + Math.max(register.bits(), 16) : "pred";
  }

  public void setOperand(int position, Operand operand) {
    List<Operand> changed = new ArrayList<>(operands);
    changed.set(position, operand);
    setOperands(changed);
  }

  private void setOperands(List<Operand> changed) {
    operands = changed;
    reads = null;
    writes = null;
  }

  public @Nullable Predicate guard() {
    return guard;
  }

  public void setGuard(@Nullable Predicate predicate) {
    guard = predicate;
    reads = null;
  }

  /**
   * Whether the results' old values are dead: there is no guard, or no one reads the other lanes.
   */
  public boolean replacesResults() {
    return guard == null || ownsResults;
  }

  /** States that no one reads the results in the lanes that the guard turns off. */
  public void setOwnsResults(boolean owns) {
    ownsResults = owns;
  }

  /** Has the node wait for a token. */
  public void await(Operand token) {
    awaited = new ArrayList<>(awaited);
    awaited.add(token);
    reads = null;
  }

  public List<Operand> awaited() {
    return awaited;
  }

  public boolean hasCost() {
    return cost != null;
  }

  /** The machine instructions that it stands for, once a pass has set them. */
  public List<Slot> cost() {
    return requireNonNull(cost);
  }

  public void setCost(List<Slot> slots) {
    cost = slots;
  }

  public boolean checksIndex() {
    return is(INDEX_CHECK) && has("bounds");
  }

  /** Makes it a node that the machine does not have, which takes no slot and holds no register. */
  public void waive() {
    cost = List.of();
    waived = true;
  }

  public boolean isWaived() {
    return waived;
  }

  public boolean isFree() {
    return cost != null && cost.isEmpty();
  }

  public CallSite callSite() {
    return requireNonNull(callSite);
  }

  public void setCallSite(CallSite site) {
    callSite = site;
  }

  /** How the counter of a {@link #TRIP_COUNT} moves. */
  public Stride stride() {
    return requireNonNull(stride);
  }

  public void setStride(Stride stride) {
    this.stride = stride;
  }

  /** The variable that it names, or that its address is derived from; a copy has none. */
  public @Nullable Target target() {
    return target;
  }

  public void setTarget(@Nullable Target target) {
    this.target = target;
  }

  /** The registers and constants among the source operands. */
  public List<Operand> sources() {
    List<Operand> leaves = new ArrayList<>();
    for (int i = hasResult() ? 1 : 0; i < operands.size(); i++) {
      Operands.addLeaves(operand(i), leaves);
    }
    return leaves;
  }

  /** The registers that it reads, with repeats: sources, guard, tokens and carry. */
  public int[] reads() {
    if (reads == null) {
      List<Operand> leaves = sources();
      leaves.addAll(awaited);
      if (guard != null) {
        leaves.add(guard);
      }
      reads = ids(leaves, is("addc") || is("subc") || is("madc"));
    }
    return reads;
  }

  /** Those that the machine has to keep for it. */
  public int[] machineReads() {
    return waived ? new int[0] : reads();
  }

  public int[] writes() {
    if (writes == null) {
      List<Operand> leaves = new ArrayList<>();
      if (hasResult()) {
        Operands.addLeaves(operand(0), leaves);
      }
      writes = ids(leaves, has("cc"));
    }
    return writes;
  }

  private static int[] ids(List<Operand> leaves, boolean carry) {
    int[] ids = new int[leaves.size() + 1];
    int count = 0;
    for (Operand leaf : leaves) {
      if (Operands.id(leaf) != Operands.NONE) {
        ids[count++] = Operands.id(leaf);
      }
    }
    if (carry) {
      ids[count++] = Routine.CARRY;
    }
    return Arrays.copyOf(ids, count);
  }

  /** Replaces each register and constant that it reads, the guard and tokens included. */
  public void mapReads(UnaryOperator<Operand> replacement) {
    List<Operand> changed = new ArrayList<>(operands);
    for (int i = hasResult() ? 1 : 0; i < changed.size(); i++) {
      changed.set(i, Operands.map(changed.get(i), replacement));
    }
    setOperands(changed);
    if (guard != null) {
      guard = (Predicate) replacement.apply(guard);
    }
    if (!awaited.isEmpty()) {
      awaited = new ArrayList<>(awaited);
      awaited.replaceAll(replacement);
    }
  }

  public void mapResults(UnaryOperator<Operand> replacement) {
    if (hasResult()) {
      setOperand(0, Operands.map(operand(0), replacement));
    }
  }

  @Override
  public String toString() {
    return Notation.of(this);
  }
}
