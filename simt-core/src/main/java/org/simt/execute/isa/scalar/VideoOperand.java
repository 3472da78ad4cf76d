package org.simt.execute.isa.scalar;

import java.util.function.LongBinaryOperator;
import org.simt.execute.isa.Decoder;
import org.simt.execute.isa.Opcode;
import org.simt.execute.isa.Operand;
import org.simt.execute.isa.PtxType;

/** An operand of a video instruction, apart from its selector and sign. */
record VideoOperand(Operand whole, String selector, boolean negated) {
  /**
   * The operand at a position.
   *
   * @param selectors a regular expression for the selectors that it may have
   */
  static VideoOperand at(Decoder decoder, int position, String selectors) {
    if (!(decoder.operand(position) instanceof Operand.Part part)) {
      return new VideoOperand(decoder.operand(position), "", false);
    }
    if (!part.selector().isEmpty() && !part.selector().matches(selectors)) {
      throw decoder.refuse("." + part.selector() + " is not a selector that this operand takes");
    }
    if (part.negated() && (!decoder.is(Opcode.VMAD) || position == 0)) {
      throw decoder.refuse("only the sources of vmad can be negated");
    }
    return new VideoOperand(part.whole(), part.selector(), part.negated());
  }

  /** Takes the next type, and says whether it is signed. */
  static boolean takeSigned(Decoder decoder) {
    return decoder.type(PtxType.U32, PtxType.S32).isSigned();
  }

  Source source(Decoder decoder) {
    return Source.of(decoder, whole, PtxType.B32);
  }

  Result result(Decoder decoder) {
    return Result.of(decoder, whole, PtxType.B32);
  }

  /** The operation that scalar and packed video instructions have in common, on extended values. */
  static LongBinaryOperator arithmetic(Decoder decoder) {
    return switch (decoder.opcode()) {
      case VADD, VADD2, VADD4 -> Long::sum;
      case VSUB, VSUB2, VSUB4 -> (a, b) -> a - b;
      case VABSDIFF, VABSDIFF2, VABSDIFF4 -> (a, b) -> Math.abs(a - b);
      case VMIN, VMIN2, VMIN4 -> Math::min;
      case VMAX, VMAX2, VMAX4 -> Math::max;
      case VAVRG2, VAVRG4 -> (a, b) -> (a + b + (a + b >= 0 ? 1 : 0)) >> 1;
      case VSET, VSET2, VSET4 -> {
        Relation relation = Relation.take(decoder, PtxType.S32);
        yield (a, b) -> relation.holds((double) a, (double) b) ? 1 : 0;
      }
      default -> throw decoder.opcode().unexpected();
    };
  }
}
