package org.simt;

import java.nio.ByteBuffer;
import org.simt.runtime.Region;

/** An array of {@code f64} values on a GPU. */
public final class DeviceDoubles extends DeviceArray<double[]> {
  DeviceDoubles(Region region) {
    super(region, Double.BYTES);
  }

  /** Returns one element. */
  public double get(long index) {
    return slice(index, 1).toArray()[0];
  }

  /** Sets every element to {@code value}, and returns this array. */
  public DeviceDoubles fill(double value) {
    fillWith(new double[] {value});
    return this;
  }

  @Override
  public DeviceDoubles named(String name) {
    region().rename(name);
    return this;
  }

  @Override
  public DeviceDoubles slice(long start, long length) {
    return new DeviceDoubles(part(start, length));
  }

  @Override
  double[] newHostArray(int length) {
    return new double[length];
  }

  @Override
  void encode(double[] values, int from, int count, ByteBuffer bytes) {
    bytes.asDoubleBuffer().put(values, from, count);
  }

  @Override
  void decode(ByteBuffer bytes, double[] values, int from, int count) {
    bytes.asDoubleBuffer().get(values, from, count);
  }
}
