package org.simt.execute.isa;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.simt.execute.isa.arithmetic.FloatFormat;

/** The types that an opcode can name. */
public enum PtxType {
  PRED(1),
  B1(1),
  B8(8),
  B16(16),
  B32(32),
  B64(64),
  B128(128),
  U2(2),
  U4(4),
  U8(8),
  U16(16),
  U32(32),
  U64(64),
  U16X2(32),
  S2(2),
  S4(4),
  S8(8),
  S16(16),
  S32(32),
  S64(64),
  S16X2(32),
  F16(16),
  F16X2(32),
  BF16(16),
  BF16X2(32),
  TF32(32),
  F32(32),
  F64(64),
  E4M3(8),
  E5M2(8),
  E4M3X2(16),
  E5M2X2(16);

  private static final Map<String, PtxType> BY_NAME = new HashMap<>();

  static {
    for (PtxType type : values()) {
      BY_NAME.put(type.toString(), type);
    }
  }

  private final int bits;

  PtxType(int bits) {
    this.bits = bits;
  }

  /** The type that a modifier names, if it names one. */
  public static @Nullable PtxType named(String modifier) {
    return BY_NAME.get(modifier);
  }

  public int bits() {
    return bits;
  }

  public int bytes() {
    return bits / 8;
  }

  public boolean isSigned() {
    return name().charAt(0) == 'S';
  }

  /** Whether it is untyped bits. */
  public boolean isBits() {
    return compareTo(B1) >= 0 && compareTo(B128) <= 0;
  }

  public boolean isFloat() {
    return compareTo(F16) >= 0;
  }

  /** The format of each element of a floating-point type. */
  public FloatFormat floatFormat() {
    return switch (this) {
      case F64 -> FloatFormat.F64;
      case F32 -> FloatFormat.F32;
      case TF32 -> FloatFormat.TF32;
      case F16, F16X2 -> FloatFormat.F16;
      case BF16, BF16X2 -> FloatFormat.BF16;
      case E4M3, E4M3X2 -> FloatFormat.E4M3;
      case E5M2, E5M2X2 -> FloatFormat.E5M2;
      default -> throw new IllegalArgumentException(this + " is not a floating-point type");
    };
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
