package org.simt.bench.workload.data;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** The type of a buffer's elements. An element travels as its bits, in the low end of a long. */
public enum ElementType {
  U8(1, "u1"),
  S8(1, "i1"),
  U16(2, "u2"),
  S16(2, "i2"),
  U32(4, "u4"),
  S32(4, "i4"),
  U64(8, "u8"),
  S64(8, "i8"),
  F16(2, "f2"),
  /** NumPy has no such type, so its files hold the bits as {@code uint16}. */
  BF16(2, "u2"),
  F32(4, "f4"),
  F64(8, "f8");

  private final int bytes;
  private final String numpyCode;

  ElementType(int bytes, String numpyCode) {
    this.bytes = bytes;
    this.numpyCode = numpyCode;
  }

  /** Every type's name as a workload file spells it. */
  public static List<String> names() {
    return Arrays.stream(values()).map(ElementType::toString).toList();
  }

  /** The type with one of the {@link #names()}. */
  public static ElementType named(String name) {
    return valueOf(name.toUpperCase(Locale.ROOT));
  }

  /** The size of one element. */
  public int bytes() {
    return bytes;
  }

  /** Whether this is a floating-point type. */
  public boolean isReal() {
    return this == F16 || this == BF16 || this == F32 || this == F64;
  }

  /** Whether the number has an integer type's width, read as either signed or unsigned. */
  public boolean holds(BigInteger number) {
    return number.bitLength() + (number.signum() < 0 ? 1 : 0) <= bytes * Byte.SIZE;
  }

  /** The bits of the nearest value of a floating-point type, ties to even. */
  public long round(double value) {
    return switch (this) {
      case F16 -> Half.round(value);
      case BF16 -> {
        int word = Float.floatToRawIntBits((float) value);
        yield (word + 0x7fff + ((word >>> 16) & 1)) >>> 16;
      }
      case F32 -> Float.floatToRawIntBits((float) value);
      case F64 -> Double.doubleToRawLongBits(value);
      default -> throw new IllegalStateException(this + " is an integer type");
    };
  }

  /** Appends an element, dropping the bits beyond its width. */
  public void put(ByteBuffer chunk, long bits) {
    switch (bytes) {
      case 1 -> chunk.put((byte) bits);
      case 2 -> chunk.putShort((short) bits);
      case 4 -> chunk.putInt((int) bits);
      default -> chunk.putLong(bits);
    }
  }

  /** Reads the next element as the nearest double. */
  public double getDouble(ByteBuffer chunk) {
    return switch (this) {
      case U8 -> Byte.toUnsignedInt(chunk.get());
      case S8 -> chunk.get();
      case U16 -> Short.toUnsignedInt(chunk.getShort());
      case S16 -> chunk.getShort();
      case U32 -> (double) Integer.toUnsignedLong(chunk.getInt());
      case S32 -> chunk.getInt();
      case U64 -> unsignedToDouble(chunk.getLong());
      case S64 -> (double) chunk.getLong();
      case F16 -> Half.toDouble(chunk.getShort());
      case BF16 -> Float.intBitsToFloat(chunk.getShort() << 16);
      case F32 -> chunk.getFloat();
      case F64 -> chunk.getDouble();
    };
  }

  /** NumPy's kind letter and size, without the byte order. */
  String numpyCode() {
    return numpyCode;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }

  private static double unsignedToDouble(long bits) {
    return bits >= 0 ? (double) bits : 2.0 * (double) ((bits >>> 1) | (bits & 1));
  }
}
