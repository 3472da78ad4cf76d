package org.simt;

import java.nio.ByteBuffer;
import org.simt.runtime.Region;

/** An array of 32-bit integers on a GPU, signed or not. */
public final class DeviceInts extends DeviceArray<int[]> {
  DeviceInts(Region region) {
    super(region, Integer.BYTES);
  }

  /** Returns one element. */
  public int get(long index) {
    return slice(index, 1).toArray()[0];
  }

  /** Sets every element to {@code value}, and returns this array. */
  public DeviceInts fill(int value) {
    fillWith(new int[] {value});
    return this;
  }

  @Override
  public DeviceInts named(String name) {
    region().rename(name);
    return this;
  }

  @Override
  public DeviceInts slice(long start, long length) {
    return new DeviceInts(part(start, length));
  }

  @Override
  int[] newHostArray(int length) {
    return new int[length];
  }

  @Override
  void encode(int[] values, int from, int count, ByteBuffer bytes) {
    bytes.asIntBuffer().put(values, from, count);
  }

  @Override
  void decode(ByteBuffer bytes, int[] values, int from, int count) {
    bytes.asIntBuffer().get(values, from, count);
  }
}
