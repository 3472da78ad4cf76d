package org.simt;

import java.nio.ByteBuffer;
import java.util.Locale;
import org.simt.runtime.Region;
import org.simt.runtime.argument.HalfFormat;

/**
 * An array of {@code f16} or {@code bf16} values on a GPU. The host sees them as floats, which are
 * rounded to nearest even on the way in.
 */
public final class DeviceHalves extends DeviceArray<float[]> {
  private final HalfFormat format;

  DeviceHalves(Region region, HalfFormat format) {
    super(region, Short.BYTES);
    this.format = format;
  }

  /** Returns one element. */
  public float get(long index) {
    return slice(index, 1).toArray()[0];
  }

  /** Sets every element to {@code value}, and returns this array. */
  public DeviceHalves fill(float value) {
    fillWith(new float[] {value});
    return this;
  }

  @Override
  public DeviceHalves named(String name) {
    region().rename(name);
    return this;
  }

  @Override
  public DeviceHalves slice(long start, long length) {
    return new DeviceHalves(part(start, length), format);
  }

  @Override
  Class<?> javaType() {
    return short[].class;
  }

  @Override
  String elementType() {
    return format.name().toLowerCase(Locale.ROOT);
  }

  @Override
  float[] newHostArray(int length) {
    return new float[length];
  }

  @Override
  void encode(float[] values, int from, int count, ByteBuffer bytes) {
    for (int i = from; i < from + count; i++) {
      bytes.putShort(format.encode(values[i]));
    }
  }

  @Override
  void decode(ByteBuffer bytes, float[] values, int from, int count) {
    for (int i = from; i < from + count; i++) {
      values[i] = format.decode(bytes.getShort());
    }
  }
}
