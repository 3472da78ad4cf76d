package org.simt.execute.isa.tensor;

import org.simt.execute.isa.Decoder;
import org.simt.execute.isa.PtxType;

/** The element types of a product {@code D = A * B + C}. */
record Signature(PtxType d, PtxType a, PtxType b, PtxType c) {
  /** Takes the four types in the order that an opcode names them. */
  static Signature take(Decoder decoder) {
    return new Signature(decoder.type(), decoder.type(), decoder.type(), decoder.type());
  }

  /** Whether a tensor core has a product of these types. */
  boolean exists() {
    return switch (a) {
      case F16 -> b == a && isHalfOrSingle(c) && isHalfOrSingle(d);
      case E4M3, E5M2 -> b.isFloat() && b.bits() == 8 && isHalfOrSingle(c) && d == c;
      case BF16, TF32 -> b == a && c == PtxType.F32 && d == c;
      case F64 -> b == a && c == a && d == a;
      case S8, U8, S4, U4, B1 -> !b.isFloat() && b.bits() == a.bits() && c == PtxType.S32 && d == c;
      default -> false;
    };
  }

  private static boolean isHalfOrSingle(PtxType type) {
    return type == PtxType.F16 || type == PtxType.F32;
  }
}
