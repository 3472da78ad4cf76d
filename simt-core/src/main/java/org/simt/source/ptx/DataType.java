package org.simt.source.ptx;

import java.util.Locale;

/** The type of a declared variable, or of one element of it. */
public enum DataType {
  PRED(1),
  B8(1),
  B16(2),
  B32(4),
  B64(8),
  B128(16),
  U8(1),
  U16(2),
  U32(4),
  U64(8),
  S8(1),
  S16(2),
  S32(4),
  S64(8),
  F16(2),
  F16X2(4),

  F32(4),
  F64(8),
  TEXREF(8),
  SAMPLERREF(8),
  SURFREF(8);

  private final int bytes;

  DataType(int bytes) {
    this.bytes = bytes;
  }

  /** The size of one value in memory. */
  public int bytes() {
    return bytes;
  }

  /** Whether it is untyped bits. */
  public boolean isBits() {
    return compareTo(B8) >= 0 && compareTo(B128) <= 0;
  }

  /** Whether it is a signed or unsigned integer. */
  public boolean isInteger() {
    return compareTo(U8) >= 0 && compareTo(S64) <= 0;
  }

  /** Whether this is a handle to a texture, a sampler or a surface. */
  public boolean opaque() {
    return this == TEXREF || this == SAMPLERREF || this == SURFREF;
  }

  /** The type as PTX spells it, without the dot. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
