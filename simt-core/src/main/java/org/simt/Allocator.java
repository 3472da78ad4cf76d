package org.simt;

import org.simt.diagnostic.InvalidInputException;
import org.simt.runtime.Region;
import org.simt.runtime.argument.HalfFormat;

/**
 * Makes arrays in one kind of memory. A {@link Gpu} makes them in its own.
 *
 * <p>New elements read as zero, but the checker counts them as never written. An array takes host
 * memory only for the pages that get written. Asking for more than is free throws {@link
 * InvalidInputException}.
 */
public abstract class Allocator {
  Allocator() {}

  /** Allocates {@code length} bytes. */
  public final DeviceBytes bytes(long length) {
    return new DeviceBytes(region(length, 1));
  }

  /** Allocates {@code length} 16-bit integers. */
  public final DeviceShorts shorts(long length) {
    return new DeviceShorts(region(length, Short.BYTES));
  }

  /** Allocates {@code length} 32-bit integers. */
  public final DeviceInts ints(long length) {
    return new DeviceInts(region(length, Integer.BYTES));
  }

  /** Allocates {@code length} 64-bit integers. */
  public final DeviceLongs longs(long length) {
    return new DeviceLongs(region(length, Long.BYTES));
  }

  /** Allocates {@code length} {@code f16} values. */
  public final DeviceHalves halves(long length) {
    return new DeviceHalves(region(length, Short.BYTES), HalfFormat.F16);
  }

  /** Allocates {@code length} {@code bf16} values. */
  public final DeviceHalves bfloats(long length) {
    return new DeviceHalves(region(length, Short.BYTES), HalfFormat.BF16);
  }

  /** Allocates {@code length} {@code f32} values. */
  public final DeviceFloats floats(long length) {
    return new DeviceFloats(region(length, Float.BYTES));
  }

  /** Allocates {@code length} {@code f64} values. */
  public final DeviceDoubles doubles(long length) {
    return new DeviceDoubles(region(length, Double.BYTES));
  }

  /** Allocates {@code length} booleans. */
  public final DeviceBooleans booleans(long length) {
    return new DeviceBooleans(region(length, 1));
  }

  /** Allocates {@code length} chars. */
  public final DeviceChars chars(long length) {
    return new DeviceChars(region(length, Character.BYTES));
  }

  /** Allocates a copy of {@code values}. */
  public final DeviceBytes copyOf(byte[] values) {
    return filled(bytes(values.length), values);
  }

  /** Allocates a copy of {@code values}. */
  public final DeviceShorts copyOf(short[] values) {
    return filled(shorts(values.length), values);
  }

  /** Allocates a copy of {@code values}. */
  public final DeviceInts copyOf(int[] values) {
    return filled(ints(values.length), values);
  }

  /** Allocates a copy of {@code values}. */
  public final DeviceLongs copyOf(long[] values) {
    return filled(longs(values.length), values);
  }

  /** Allocates a copy of {@code values}. */
  public final DeviceFloats copyOf(float[] values) {
    return filled(floats(values.length), values);
  }

  /** Allocates a copy of {@code values}. */
  public final DeviceDoubles copyOf(double[] values) {
    return filled(doubles(values.length), values);
  }

  /** Allocates a copy of {@code values}. */
  public final DeviceBooleans copyOf(boolean[] values) {
    return filled(booleans(values.length), values);
  }

  /** Allocates a copy of {@code values}. */
  public final DeviceChars copyOf(char[] values) {
    return filled(chars(values.length), values);
  }

  abstract Region allocate(long sizeBytes);

  private Region region(long length, int elementBytes) {
    if (length < 0 || length > Long.MAX_VALUE / elementBytes) {
      throw new InvalidInputException("cannot allocate an array of " + length + " elements");
    }
    return allocate(length * elementBytes);
  }

  private static <A, D extends DeviceArray<A>> D filled(D array, A values) {
    array.copyFrom(values);
    return array;
  }
}
