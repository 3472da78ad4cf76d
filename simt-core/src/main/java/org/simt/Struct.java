package org.simt;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.simt.execute.isa.arithmetic.FloatFormat;

/**
 * A C struct that a kernel takes by value. Fields are added in order, each at its natural
 * alignment. A struct is immutable: each method returns a longer one.
 *
 * <pre>{@code
 * Struct params = Struct.empty().int32(4).f32(0.5f).pointer(x);
 * }</pre>
 */
public final class Struct {
  private static final Struct EMPTY = new Struct(List.of(), 0, 1);

  /** A scalar of the struct, and the array that it points to if it is a pointer. */
  record Field(int offset, int bytes, long bits, @Nullable DeviceArray<?> target) {}

  private final List<Field> fields;
  private final int endOffset;
  private final int alignment;

  private Struct(List<Field> fields, int endOffset, int alignment) {
    this.fields = fields;
    this.endOffset = endOffset;
    this.alignment = alignment;
  }

  /** Returns the struct with no fields. */
  public static Struct empty() {
    return EMPTY;
  }

  /** Adds the low 8 bits of {@code value}, as a signed or unsigned integer or a {@code bool}. */
  public Struct int8(int value) {
    return scalar(Byte.BYTES, value);
  }

  /** Adds the low 16 bits of {@code value}, as a signed or unsigned integer. */
  public Struct int16(int value) {
    return scalar(Short.BYTES, value);
  }

  /** Adds a 32-bit integer, signed or not. */
  public Struct int32(int value) {
    return scalar(Integer.BYTES, value);
  }

  /** Adds a 64-bit integer, signed or not. */
  public Struct int64(long value) {
    return scalar(Long.BYTES, value);
  }

  /** Adds the {@code f16} nearest to {@code value}. */
  public Struct f16(float value) {
    return scalar(Short.BYTES, FloatFormat.F16.encode(value));
  }

  /** Adds the {@code bf16} nearest to {@code value}. */
  public Struct bf16(float value) {
    return scalar(Short.BYTES, FloatFormat.BF16.encode(value));
  }

  /** Adds a {@code float}. */
  public Struct f32(float value) {
    return scalar(Float.BYTES, Float.floatToRawIntBits(value));
  }

  /** Adds a {@code double}. */
  public Struct f64(double value) {
    return scalar(Double.BYTES, Double.doubleToRawLongBits(value));
  }

  /** Adds the address of an array. */
  public Struct pointer(DeviceArray<?> array) {
    return append(
        List.of(new Field(0, Long.BYTES, array.address(), array)), Long.BYTES, Long.BYTES);
  }

  /** Adds a nested struct, with its own alignment and padding. */
  public Struct struct(Struct nested) {
    return append(nested.fields, nested.sizeBytes(), nested.alignment);
  }

  /** Returns the size, with the padding at the end that C gives it. */
  public int sizeBytes() {
    return roundUp(endOffset, alignment);
  }

  @Override
  public String toString() {
    return "a struct of " + sizeBytes() + " bytes";
  }

  List<Field> fields() {
    return fields;
  }

  /** Returns whether a parameter of this size and alignment holds these fields and padding. */
  boolean fits(long parameterBytes, int parameterAlignment) {
    return parameterBytes == sizeBytes()
        || parameterBytes == roundUp(endOffset, parameterAlignment);
  }

  private Struct scalar(int bytes, long bits) {
    return append(List.of(new Field(0, bytes, bits, null)), bytes, bytes);
  }

  private Struct append(List<Field> members, int bytes, int memberAlignment) {
    int start = roundUp(endOffset, memberAlignment);
    List<Field> longer = new ArrayList<>(fields);
    for (Field member : members) {
      longer.add(new Field(start + member.offset, member.bytes, member.bits, member.target));
    }
    return new Struct(longer, start + bytes, Math.max(alignment, memberAlignment));
  }

  private static int roundUp(int offset, int alignment) {
    return (offset + alignment - 1) / alignment * alignment;
  }
}
