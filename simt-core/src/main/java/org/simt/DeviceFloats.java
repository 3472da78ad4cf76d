package org.simt;

import java.nio.ByteBuffer;
import org.simt.runtime.Region;

/** An array of {@code f32} values on a GPU. */
public final class DeviceFloats extends DeviceArray<float[]> {
  DeviceFloats(Region region) {
    super(region, Float.BYTES);
  }

  /** Returns one element. */
  public float get(long index) {
    return slice(index, 1).toArray()[0];
  }

  /** Sets every element to {@code value}, and returns this array. */
  public DeviceFloats fill(float value) {
    fillWith(new float[] {value});
    return this;
  }

  @Override
  public DeviceFloats named(String name) {
    region().rename(name);
    return this;
  }

  @Override
  public DeviceFloats slice(long start, long length) {
    return new DeviceFloats(part(start, length));
  }

  @Override
  float[] newHostArray(int length) {
    return new float[length];
  }

  @Override
  void encode(float[] values, int from, int count, ByteBuffer bytes) {
    bytes.asFloatBuffer().put(values, from, count);
  }

  @Override
  void decode(ByteBuffer bytes, float[] values, int from, int count) {
    bytes.asFloatBuffer().get(values, from, count);
  }
}
