package org.simt;

import java.nio.ByteBuffer;
import org.simt.runtime.Region;
import org.simt.runtime.argument.HalfFormat;

/**
 * Bytes on a GPU: 8-bit integers, or memory of no particular type. A Java kernel takes it for an
 * array of any type.
 */
public final class DeviceBytes extends DeviceArray<byte[]> {
  DeviceBytes(Region region) {
    super(region, 1);
  }

  /** Returns one element. */
  public byte get(long index) {
    return slice(index, 1).toArray()[0];
  }

  /** Sets every element to {@code value}, and returns this array. */
  public DeviceBytes fill(byte value) {
    fillWith(new byte[] {value});
    return this;
  }

  /** Copies the remaining bytes of {@code source} to {@code offset}, and consumes them. */
  public void write(long offset, ByteBuffer source) {
    part(offset, source.remaining()).write(source);
  }

  /** Copies bytes from {@code offset} until {@code target} is full. */
  public void read(long offset, ByteBuffer target) {
    part(offset, target.remaining()).read(target);
  }

  /** Returns a view of the same memory as 16-bit integers. */
  public DeviceShorts asShorts() {
    return new DeviceShorts(region());
  }

  /** Returns a view of the same memory as 32-bit integers. */
  public DeviceInts asInts() {
    return new DeviceInts(region());
  }

  /** Returns a view of the same memory as 64-bit integers. */
  public DeviceLongs asLongs() {
    return new DeviceLongs(region());
  }

  /** Returns a view of the same memory as {@code f16} values. */
  public DeviceHalves asHalves() {
    return new DeviceHalves(region(), HalfFormat.F16);
  }

  /** Returns a view of the same memory as {@code bf16} values. */
  public DeviceHalves asBfloats() {
    return new DeviceHalves(region(), HalfFormat.BF16);
  }

  /** Returns a view of the same memory as {@code f32} values. */
  public DeviceFloats asFloats() {
    return new DeviceFloats(region());
  }

  /** Returns a view of the same memory as {@code f64} values. */
  public DeviceDoubles asDoubles() {
    return new DeviceDoubles(region());
  }

  @Override
  public DeviceBytes named(String name) {
    region().rename(name);
    return this;
  }

  @Override
  public DeviceBytes slice(long start, long length) {
    return new DeviceBytes(part(start, length));
  }

  @Override
  byte[] newHostArray(int length) {
    return new byte[length];
  }

  @Override
  void encode(byte[] values, int from, int count, ByteBuffer bytes) {
    bytes.put(values, from, count);
  }

  @Override
  void decode(ByteBuffer bytes, byte[] values, int from, int count) {
    bytes.get(values, from, count);
  }
}
