package org.simt;

import java.nio.ByteBuffer;
import org.simt.runtime.Region;

/** A {@code boolean[]} on a GPU, one byte an element. */
public final class DeviceBooleans extends DeviceArray<boolean[]> {
  DeviceBooleans(Region region) {
    super(region, 1);
  }

  /** Returns one element. */
  public boolean get(long index) {
    return slice(index, 1).toArray()[0];
  }

  /** Sets every element to {@code value}, and returns this array. */
  public DeviceBooleans fill(boolean value) {
    fillWith(new boolean[] {value});
    return this;
  }

  @Override
  public DeviceBooleans named(String name) {
    region().rename(name);
    return this;
  }

  @Override
  public DeviceBooleans slice(long start, long length) {
    return new DeviceBooleans(part(start, length));
  }

  @Override
  boolean[] newHostArray(int length) {
    return new boolean[length];
  }

  @Override
  void encode(boolean[] values, int from, int count, ByteBuffer bytes) {
    for (int i = from; i < from + count; i++) {
      bytes.put((byte) (values[i] ? 1 : 0));
    }
  }

  @Override
  void decode(ByteBuffer bytes, boolean[] values, int from, int count) {
    for (int i = from; i < from + count; i++) {
      values[i] = bytes.get() != 0;
    }
  }
}
