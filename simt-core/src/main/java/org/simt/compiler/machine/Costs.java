package org.simt.compiler.machine;

import java.util.List;
import org.simt.compiler.ir.Accesses;
import org.simt.compiler.ir.Effect;
import org.simt.compiler.ir.Node;
import org.simt.execute.program.MachineOp;
import org.simt.execute.program.Slot;
import org.simt.execute.warp.Space;

/** The machine instructions that a node stands for, when no pass has found a cheaper way. */
public final class Costs {
  private Costs() {}

  /** A node's cost: the one that it was given, or else that of its opcode. */
  public static List<Slot> of(Node node) {
    if (node.hasCost()) {
      return node.cost();
    }
    if (node.is("mma") || (node.is("wmma") && node.has("mma"))) {
      return TensorCosts.multiply(node);
    }
    return Sequence.of(node.effect() == Effect.PURE ? ArithmeticCosts.of(node) : other(node));
  }

  /** Whether a node's sequence has a branch in it, as that of a division has to its slow path. */
  public static boolean branches(Node node) {
    for (Slot slot : of(node)) {
      if (slot.op() == MachineOp.BRANCH) {
        return true;
      }
    }
    return false;
  }

  private static String other(Node node) {
    return switch (node.name()) {
      case "ld", "ldu", "st", "atom", "red" -> access(node);
      case "ldmatrix", "stmatrix", "mbarrier" -> "m";
      case "wmma" -> TensorCosts.fragmentAccess(node);
      case "cp" -> isGroupControl(node) ? "v" : "g";
      case "membar", "fence" -> node.has("cta") ? "e" : "eVva";
      case "bar", "barrier" -> node.has("warp") ? "v" : node.has("red") ? "bS" : "b";
      case "shfl", "movmatrix" -> "t";
      case "vote", "activemask", "elect" -> "a";
      case "match" -> "r";
      case "redux" -> "rI";
      case "mov" -> "a";
      case "bra" -> "j";
      case "brx" -> "iLAJ";
      case "call", "ret", "extern" -> "aj";
      case "exit" -> "q";
      case Node.WRITTEN_BRANCH, Node.INDEX_CHECK, Node.TRIP_COUNT -> "";
      default -> "v";
    };
  }

  private static boolean isGroupControl(Node copy) {
    return copy.has("commit_group")
        || copy.has("wait_group")
        || copy.has("wait_all")
        || copy.has("mbarrier");
  }

  /** The PRMTs that take the bytes or halves of a vector out of their words, or put them in. */
  private static String packing(Node node) {
    if (!Accesses.isPlain(node) || node.type().bytes() >= Integer.BYTES) {
      return "";
    }
    int elements = Accesses.data(node).size();
    int words = Math.max(Accesses.bytes(node) / Integer.BYTES, 1);
    return "a".repeat(node.is("ld") && elements > 1 ? elements : elements - words);
  }

  private static String access(Node node) {
    if (node.has("frame")) {
      // Hardware passes parameters in registers.
      return "";
    }
    Space space = Accesses.space(node);
    if (space == Space.CONSTANT || space == Space.PARAMETER) {
      // LDC reads at most 64 bits.
      return (space == Space.CONSTANT ? "k" : "l") + (Accesses.bytes(node) > Long.BYTES ? "l" : "");
    }
    if (space == Space.SHARED && !Accesses.isPlain(node) && node.type().isFloat()) {
      // Shared memory adds only integers, so this is one trip of a compare-and-swap loop.
      return "vmFMCJV";
    }
    String access = packing(node) + (space == Space.SHARED ? "m" : "g");
    boolean wideScope = !node.has("cta") && space != Space.SHARED;
    if (node.has("release") || node.has("acq_rel")) {
      access = (wideScope ? "eVv" : "e") + access;
    }
    return wideScope && (node.has("acquire") || node.has("acq_rel")) ? access + "a" : access;
  }
}
