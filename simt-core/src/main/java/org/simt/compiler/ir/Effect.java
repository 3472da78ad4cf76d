package org.simt.compiler.ir;

import java.util.Set;
import org.simt.execute.isa.Operand.Special;

/** What an instruction does besides writing its results, which decides what a pass may do to it. */
public enum Effect {
  /** Nothing: it may be removed, repeated or moved. */
  PURE,
  /** Reads memory, with no promise of order. */
  LOAD,
  /** Writes memory, or reads it in an order that other threads can see. */
  STORE,
  /** Involves other lanes, so it must run with the same ones. */
  COLLECTIVE,
  /** Orders the memory accesses around it: a barrier, a fence, or anything not known better. */
  FENCE,
  /** Counts removed branches or checks a Java index. The machine has no such instruction. */
  NOTE,
  /** Leaves the straight line, or reads the clock: nothing moves across it. */
  BOUNDARY;

  private static final Set<String> ARITHMETIC =
      Set.of(
          """
          abs add addc and bfe bfi bfind bmsk brev clz cnot copysign cos cvt cvta div dp2a dp4a \
          ex2 fma fns isspacep lg2 lop3 mad mad24 madc max min mov mul mul24 neg not or popc prmt \
          rcp rem rsqrt sad selp set setp shf shl shr sin slct sqrt sub subc szext tanh testp xor \
          vadd vsub vabsdiff vmin vmax vshl vshr vmad vset vadd2 vsub2 vavrg2 vabsdiff2 vmin2 \
          vmax2 vset2 vadd4 vsub4 vavrg4 vabsdiff4 vmin4 vmax4 vset4"""
              .split(" ", -1));

  static Effect of(Node node) {
    return switch (node.name()) {
      case "mov" -> readsClock(node) ? BOUNDARY : PURE;
      case Node.TOKEN -> PURE;
      case "ld", "ldu" -> node.has("acquire") ? FENCE : node.isStrong() ? STORE : LOAD;
      case "st", "atom", "red" -> ordersOthers(node) ? FENCE : STORE;
      case "ldmatrix" -> LOAD;
      case "stmatrix" -> STORE;
      case "wmma" -> node.has("load") ? LOAD : node.has("store") ? STORE : COLLECTIVE;
      case "shfl", "vote", "match", "redux", "activemask", "elect", "mma", "movmatrix" ->
          COLLECTIVE;
      case Node.WRITTEN_BRANCH, Node.INDEX_CHECK, Node.TRIP_COUNT -> NOTE;
      case "bra", "brx", "call", "ret", "exit", "trap", "brkpt", "nanosleep" -> BOUNDARY;
      default -> ARITHMETIC.contains(node.name()) ? PURE : FENCE;
    };
  }

  private static boolean ordersOthers(Node node) {
    return node.has("acquire") || node.has("release") || node.has("acq_rel") || node.has("mmio");
  }

  private static boolean readsClock(Node move) {
    return move.operands().size() == 2
        && move.operand(1) instanceof Special special
        && (special.name().startsWith("%clock") || special.name().startsWith("%globaltimer"));
  }
}
