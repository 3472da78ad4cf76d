package org.simt.compiler.machine;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.simt.compiler.ir.Accesses;
import org.simt.compiler.ir.Node;
import org.simt.compiler.ir.Operands;
import org.simt.execute.isa.PtxType;
import org.simt.execute.program.MachineOp;
import org.simt.execute.program.Slot;
import org.simt.execute.warp.Space;

/** The machine instructions of {@code mma} and {@code wmma}. */
final class TensorCosts {
  /** One pass of the tensor pipe is an m16n8k8 of 16-bit inputs. */
  private static final int BITS_A_PASS = 16 * 8 * 8 * 16;

  private static final int PRODUCTS_AN_FP64_PASS = 8 * 8 * 4;

  private TensorCosts() {}

  static List<Slot> multiply(Node node) {
    int[] shape = shape(node);
    int products = shape[0] * shape[1] * shape[2];
    int inputBits = inputBits(node);
    if (inputBits == Long.SIZE) {
      return List.of(
          new Slot(MachineOp.TENSOR_FP64, false, Math.max(1, products / PRODUCTS_AN_FP64_PASS)));
    }
    // A wmma tile is two m16n8 tiles, and one of tf32 is cut again into two steps of k = 4.
    int count = !node.is("wmma") || shape[0] * shape[1] <= 16 * 8 ? 1 : node.has("tf32") ? 4 : 2;
    int passes = Math.max(1, products * inputBits / BITS_A_PASS / count);
    return Collections.nCopies(count, new Slot(MachineOp.TENSOR, false, passes));
  }

  /**
   * A {@code wmma} load or store: LDSM from shared memory, or else one access for each word or two.
   */
  static String fragmentAccess(Node node) {
    int count = Operands.elements(node.operand(node.has("load") ? 0 : 1)).size();
    boolean shared = Accesses.space(node) == Space.SHARED;
    boolean input = node.has("a") || node.has("b");
    if (input && shared && node.type().bits() <= Short.SIZE) {
      return "iM";
    }
    // The PTX fragment of f16 inputs holds each value twice.
    boolean halved = node.has("f16") ? input : !input && node.has("row");
    return "w"
        + (shared ? "M" : "G")
        + (shared ? "m" : "g").repeat(Math.max(1, halved ? count / 2 : count) - 1);
  }

  private static int inputBits(Node node) {
    List<PtxType> types = new ArrayList<>();
    for (String modifier : node.modifiers()) {
      PtxType type = PtxType.named(modifier);
      if (type != null) {
        types.add(type);
      }
    }
    return types.size() < 4 ? Short.SIZE : types.get(1).bits();
  }

  private static int[] shape(Node node) {
    for (String modifier : node.modifiers()) {
      int n = modifier.indexOf('n');
      int k = modifier.indexOf('k');
      if (modifier.startsWith("m") && n > 1 && k > n) {
        return new int[] {
          Integer.parseInt(modifier, 1, n, 10),
          Integer.parseInt(modifier, n + 1, k, 10),
          Integer.parseInt(modifier, k + 1, modifier.length(), 10)
        };
      }
    }
    throw new IllegalArgumentException("no shape in " + node.opcode());
  }
}
