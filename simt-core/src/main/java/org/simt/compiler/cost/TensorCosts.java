package org.simt.compiler.cost;

import static org.simt.compiler.ir.Sequence.issue;
import static org.simt.compiler.ir.Sequence.repeat;
import static org.simt.execute.program.Mnemonic.BMMA;
import static org.simt.execute.program.Mnemonic.DMMA;
import static org.simt.execute.program.Mnemonic.HMMA;
import static org.simt.execute.program.Mnemonic.IMAD;
import static org.simt.execute.program.Mnemonic.IMAD_WIDE;
import static org.simt.execute.program.Mnemonic.IMMA;
import static org.simt.execute.program.Mnemonic.LDSM;

import java.util.Collections;
import java.util.List;
import org.simt.compiler.ir.Node;
import org.simt.compiler.ir.Operands;
import org.simt.compiler.ir.Sequence;
import org.simt.execute.isa.Opcode;
import org.simt.execute.isa.PtxType;
import org.simt.execute.isa.Shape;
import org.simt.execute.program.Mnemonic;
import org.simt.execute.program.Slot;
import org.simt.execute.warp.Space;

/** The cost of {@code mma} and {@code wmma}. */
final class TensorCosts {
  /** One pass of the tensor pipe is an m16n8k8 of 16-bit inputs. */
  private static final int BITS_A_PASS = 16 * 8 * 8 * 16;

  private static final int PRODUCTS_AN_FP64_PASS = 8 * 8 * 4;

  private TensorCosts() {}

  static List<Slot> multiply(Node node) {
    Shape shape = node.form().shape();
    PtxType factor = node.form().factorType();
    if (factor == PtxType.F64) {
      return List.of(new Slot(DMMA, false, Math.max(1, shape.products() / PRODUCTS_AN_FP64_PASS)));
    }
    // A wmma tile is two m16n8 tiles, and one of tf32 is cut again into two steps of k = 4.
    boolean isOneTile = node.is(Opcode.MMA) || shape.m() * shape.n() <= 16 * 8;
    int count = isOneTile ? 1 : factor == PtxType.TF32 ? 4 : 2;
    int passes = Math.max(1, shape.products() * factor.bits() / BITS_A_PASS / count);
    Mnemonic product = factor.isFloat() ? HMMA : factor == PtxType.B1 ? BMMA : IMMA;
    return Collections.nCopies(count, new Slot(product, false, passes));
  }

  /**
   * A {@code wmma} load or store: LDSM from shared memory, or else one access for each word or two.
   */
  static Sequence fragmentAccess(Node node) {
    boolean input = node.has("a") || node.has("b");
    if (input && node.space() == Space.SHARED && node.type().bits() <= Short.SIZE) {
      return issue(IMAD).then(LDSM);
    }
    int count = Operands.elements(node.operand(node.hasResult() ? 0 : 1)).size();
    // The PTX fragment of f16 inputs holds each value twice.
    boolean halved = node.has("f16") ? input : !input && node.has("row");
    return issue(IMAD_WIDE)
        .then(repeat(MemoryCosts.instruction(node), Math.max(1, halved ? count / 2 : count)));
  }
}
