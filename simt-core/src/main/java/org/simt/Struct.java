package org.simt;

import org.simt.runtime.argument.HalfFormat;
import org.simt.runtime.argument.StructArgument;

/**
 * A C struct that a kernel takes by value. Fields are added in order, each at its natural
 * alignment. A struct is immutable: each method returns a longer one.
 *
 * <pre>{@code
 * Struct params = Struct.empty().int32(4).f32(0.5f).pointer(x);
 * }</pre>
 */
public final class Struct {
  private static final Struct EMPTY = new Struct(StructArgument.EMPTY);

  private final StructArgument fields;

  private Struct(StructArgument fields) {
    this.fields = fields;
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
    return scalar(Short.BYTES, HalfFormat.F16.encode(value));
  }

  /** Adds the {@code bf16} nearest to {@code value}. */
  public Struct bf16(float value) {
    return scalar(Short.BYTES, HalfFormat.BF16.encode(value));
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
    return new Struct(fields.pointer(array.region()));
  }

  /** Adds a tensor map, aligned to 128 bytes as CUDA 13 declares it. */
  public Struct tensorMap(TensorMap map) {
    return new Struct(fields.struct(map.argument()));
  }

  /** Adds a nested struct, with its own alignment and padding. */
  public Struct struct(Struct nested) {
    return new Struct(fields.struct(nested.fields));
  }

  /** Returns the size, with the padding at the end that C gives it. */
  public int sizeBytes() {
    return fields.sizeBytes();
  }

  @Override
  public String toString() {
    return fields.toString();
  }

  StructArgument argument() {
    return fields;
  }

  private Struct scalar(int bytes, long bits) {
    return new Struct(fields.scalar(bytes, bits));
  }
}
