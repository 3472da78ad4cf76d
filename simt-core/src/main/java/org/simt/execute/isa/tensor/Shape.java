package org.simt.execute.isa.tensor;

import org.simt.execute.isa.Decoder;
import org.simt.execute.isa.PtxType;

/** The size of a product: A is m by k, B is k by n, and C and D are m by n. */
record Shape(int m, int n, int k) {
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

  /** Takes one of the instruction's shapes. */
  static Shape take(Decoder decoder) {
    String name = decoder.require(decoder.name().equals("mma") ? OF_MMA : OF_WMMA);
    int n = name.indexOf('n');
    int k = name.indexOf('k');
    return new Shape(
        Integer.parseInt(name, 1, n, 10),
        Integer.parseInt(name, n + 1, k, 10),
        Integer.parseInt(name, k + 1, name.length(), 10));
  }

  /** Whether {@code mma} multiplies this type in this shape. */
  boolean suitsMma(PtxType type) {
    if (type == PtxType.F64) {
      return k == 4 || (m == 16 && k <= 16);
    }
    int rowBits = k * type.bits();
    if (m == 16) {
      return rowBits == 128 || rowBits == 256;
    }
    return type.isFloat() ? type == PtxType.F16 && k == 4 : rowBits == 128;
  }

  /** Whether {@code wmma} multiplies this type in this shape. */
  boolean suitsWmma(PtxType type) {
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
  boolean suitsWmmaSums(PtxType type) {
    return switch (type) {
      case F16 -> k == 16;
      case F32 -> k == 8 || k == 16;
      case F64 -> k == 4;
      case S32 -> k >= 16;
      default -> false;
    };
  }

  @Override
  public String toString() {
    return "m" + m + "n" + n + "k" + k;
  }
}
