package org.simt.execute.isa.arithmetic;

/**
 * An integer type. Its values travel in a {@code long}, extended with their sign or with zeros; a
 * u64 above 2^63 looks negative there.
 */
public enum IntegerFormat {
  S8(8, true),
  U8(8, false),
  S16(16, true),
  U16(16, false),
  S32(32, true),
  U32(32, false),
  S64(64, true),
  U64(64, false);

  private final int bits;
  private final boolean signed;

  IntegerFormat(int bits, boolean signed) {
    this.bits = bits;
    this.signed = signed;
  }

  /** The type with 8, 16, 32 or 64 bits. */
  public static IntegerFormat of(int bits, boolean signed) {
    return switch (bits) {
      case 8 -> signed ? S8 : U8;
      case 16 -> signed ? S16 : U16;
      case 32 -> signed ? S32 : U32;
      case 64 -> signed ? S64 : U64;
      default -> throw new IllegalArgumentException("no integer type has " + bits + " bits");
    };
  }

  /** The bits that a value occupies. */
  public int bits() {
    return bits;
  }

  /** Whether the top bit is a sign. */
  public boolean isSigned() {
    return signed;
  }

  /** The value in the low bits of {@code raw}. */
  public long extend(long raw) {
    return signed ? raw << -bits >> -bits : raw << -bits >>> -bits;
  }

  /** The value of this type nearest to a signed 64-bit one. */
  public long clamp(long value) {
    long greatest = signed || bits == Long.SIZE ? Long.MAX_VALUE >> -bits : -1L >>> -bits;
    return Math.max(signed ? ~greatest : 0, Math.min(value, greatest));
  }

  /** The value of this type nearest to one of another. */
  public long clamp(IntegerFormat from, long raw) {
    long value = from.extend(raw);
    if (from == U64 && value < 0) {
      return this == U64 ? value : clamp(Long.MAX_VALUE);
    }
    return clamp(value);
  }

  /** Negative, zero or positive as {@code a} is below, equal to or above {@code b}. */
  public int compare(long a, long b) {
    return this == U64 ? Long.compareUnsigned(a, b) : Long.compare(extend(a), extend(b));
  }

  /** The upper half of the double-width product. */
  public long multiplyHigh(long a, long b) {
    if (bits < Long.SIZE) {
      return (extend(a) * extend(b)) >> bits;
    }
    long high = Math.multiplyHigh(a, b);
    return signed ? high : high + ((a >> 63) & b) + ((b >> 63) & a);
  }

  /** The quotient, rounded toward zero. Dividing by zero gives all ones. */
  public long divide(long a, long b) {
    if (extend(b) == 0) {
      return -1;
    }
    return this == U64 ? Long.divideUnsigned(a, b) : extend(a) / extend(b);
  }

  /** The remainder, with the sign of {@code a}. Dividing by zero gives all ones. */
  public long remainder(long a, long b) {
    if (extend(b) == 0) {
      return -1;
    }
    return this == U64 ? Long.remainderUnsigned(a, b) : extend(a) % extend(b);
  }
}
