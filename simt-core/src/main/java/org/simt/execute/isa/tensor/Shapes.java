package org.simt.execute.isa.tensor;

import org.simt.execute.isa.Decoder;
import org.simt.execute.isa.Opcode;
import org.simt.execute.isa.PtxType;
import org.simt.execute.isa.Shape;

/** The shapes that tensor cores have, and the types that each suits. */
final class Shapes {
  private static final String[] OF_MMA = {
    "m8n8k4",
    "m8n8k16",
    "m8n8k32",
    "m8n8k128",
    "m16n8k4",
    "m16n8k8",
    "m16n8k16",
    "m16n8k32",
    "m16n8k64",
    "m16n8k128",
    "m16n8k256"
  };
  private static final String[] OF_WMMA = {
    "m16n16k16", "m32n8k16", "m8n32k16", "m16n16k8", "m8n8k4", "m8n8k32", "m8n8k128"
  };

  private Shapes() {}

  /** Takes one of the instruction's shapes. */
  static Shape take(Decoder decoder) {
    decoder.require(decoder.is(Opcode.MMA) ? OF_MMA : OF_WMMA);
    return decoder.form().shape();
  }

  /** Whether {@code mma} multiplies this type in this shape. */
  static boolean suitsMma(Shape shape, PtxType type, boolean sparse) {
    int k = shape.k();
    int rowBits = k * type.bits();
    if (sparse) {
      boolean ofWidenedBytes = type.isFloat() && type.bits() == Byte.SIZE;
      return shape.m() == 16
          && type != PtxType.F64
          && type != PtxType.B1
          && (rowBits == 512 || (rowBits == 256 && !ofWidenedBytes));
    }
    if (type == PtxType.F64) {
      return k == 4 || (shape.m() == 16 && k <= 16);
    }
    if (shape.m() == 16) {
      return rowBits == 128 || rowBits == 256;
    }
    return type.isFloat() ? type == PtxType.F16 && k == 4 : rowBits == 128;
  }

  /** Whether {@code wmma} multiplies this type in this shape. */
  static boolean suitsWmma(Shape shape, PtxType type) {
    int k = shape.k();
    return switch (type) {
      case F16, BF16, S8, U8 -> k == 16;
      case TF32 -> k == 8;
      case F64 -> k == 4;
      case S4, U4 -> k == 32;
      case B1 -> k == 128;
      default -> false;
    };
  }

  /** Whether {@code wmma} sums in this type in this shape. */
  static boolean suitsWmmaSums(Shape shape, PtxType type) {
    int k = shape.k();
    return switch (type) {
      case F16 -> k == 16;
      case F32 -> k == 8 || k == 16;
      case F64 -> k == 4;
      case S32 -> k >= 16;
      default -> false;
    };
  }
}
