package org.simt;

import java.nio.ByteBuffer;
import org.simt.runtime.Region;

/** An array of 64-bit integers or pointers on a GPU. */
public final class DeviceLongs extends DeviceArray<long[]> {
  DeviceLongs(Region region) {
    super(region, Long.BYTES);
  }

  /** Returns one element. */
  public long get(long index) {
    return slice(index, 1).toArray()[0];
  }

  /** Sets every element to {@code value}, and returns this array. */
  public DeviceLongs fill(long value) {
    fillWith(new long[] {value});
    return this;
  }

  @Override
  public DeviceLongs named(String name) {
    region().rename(name);
    return this;
  }

  @Override
  public DeviceLongs slice(long start, long length) {
    return new DeviceLongs(part(start, length));
  }

  @Override
  long[] newHostArray(int length) {
    return new long[length];
  }

  @Override
  void encode(long[] values, int from, int count, ByteBuffer bytes) {
    bytes.asLongBuffer().put(values, from, count);
  }

  @Override
  void decode(ByteBuffer bytes, long[] values, int from, int count) {
    bytes.asLongBuffer().get(values, from, count);
  }
}
