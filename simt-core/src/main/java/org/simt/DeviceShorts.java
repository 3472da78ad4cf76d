package org.simt;

import java.nio.ByteBuffer;
import org.simt.runtime.Region;

/** An array of 16-bit integers on a GPU, signed or not. */
public final class DeviceShorts extends DeviceArray<short[]> {
  DeviceShorts(Region region) {
    super(region, Short.BYTES);
  }

  /** Returns one element. */
  public short get(long index) {
    return slice(index, 1).toArray()[0];
  }

  /** Sets every element to {@code value}, and returns this array. */
  public DeviceShorts fill(short value) {
    fillWith(new short[] {value});
    return this;
  }

  @Override
  public DeviceShorts named(String name) {
    region().rename(name);
    return this;
  }

  @Override
  public DeviceShorts slice(long start, long length) {
    return new DeviceShorts(part(start, length));
  }

  @Override
  short[] newHostArray(int length) {
    return new short[length];
  }

  @Override
  void encode(short[] values, int from, int count, ByteBuffer bytes) {
    bytes.asShortBuffer().put(values, from, count);
  }

  @Override
  void decode(ByteBuffer bytes, short[] values, int from, int count) {
    bytes.asShortBuffer().get(values, from, count);
  }
}
