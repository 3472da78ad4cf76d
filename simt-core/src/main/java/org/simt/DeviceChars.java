package org.simt;

import java.nio.ByteBuffer;
import org.simt.runtime.Region;

/** A {@code char[]} on a GPU, for Java kernels. */
public final class DeviceChars extends DeviceArray<char[]> {
  DeviceChars(Region region) {
    super(region, Character.BYTES);
  }

  /** Returns one element. */
  public char get(long index) {
    return slice(index, 1).toArray()[0];
  }

  /** Sets every element to {@code value}, and returns this array. */
  public DeviceChars fill(char value) {
    fillWith(new char[] {value});
    return this;
  }

  @Override
  public DeviceChars named(String name) {
    region().rename(name);
    return this;
  }

  @Override
  public DeviceChars slice(long start, long length) {
    return new DeviceChars(part(start, length));
  }

  @Override
  char[] newHostArray(int length) {
    return new char[length];
  }

  @Override
  void encode(char[] values, int from, int count, ByteBuffer bytes) {
    bytes.asCharBuffer().put(values, from, count);
  }

  @Override
  void decode(ByteBuffer bytes, char[] values, int from, int count) {
    bytes.asCharBuffer().get(values, from, count);
  }
}
