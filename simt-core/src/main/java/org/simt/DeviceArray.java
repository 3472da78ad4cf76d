package org.simt;

import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.simt.diagnostic.InvalidInputException;
import org.simt.runtime.Pageable;
import org.simt.runtime.Region;
import org.simt.runtime.argument.ArrayArgument;

/**
 * An array that a GPU can address. Pass it to a launch where the kernel takes a pointer or a Java
 * array.
 *
 * <p>Its elements are little-endian and start at zero. The copies of this class wait for all work
 * that was submitted to the GPU before them, and take simulated time. Those of a {@linkplain
 * Gpu#pinned pinned} array wait for nothing.
 *
 * @param <A> the Java array that holds the same elements on the host
 */
public abstract sealed class DeviceArray<A>
    permits DeviceBooleans,
        DeviceBytes,
        DeviceChars,
        DeviceDoubles,
        DeviceFloats,
        DeviceHalves,
        DeviceInts,
        DeviceLongs,
        DeviceShorts {
  private static final int LONGEST_JAVA_ARRAY = Integer.MAX_VALUE - 8;

  private final Region region;
  private final int elementBytes;

  DeviceArray(Region region, int elementBytes) {
    if (region.sizeBytes() % elementBytes != 0 || region.address() % elementBytes != 0) {
      throw new InvalidInputException(
          "%s bytes at offset %s of %s are not whole, aligned elements of %s bytes"
              .formatted(region.sizeBytes(), region.offsetBytes(), region.name(), elementBytes));
    }
    this.region = region;
    this.elementBytes = elementBytes;
  }

  /** Returns the number of elements. */
  public final long length() {
    return region.sizeBytes() / elementBytes;
  }

  /** Returns the size in bytes. */
  public final long sizeBytes() {
    return region.sizeBytes();
  }

  /** Returns the device address of the first element, for building structures of pointers. */
  public final long address() {
    return region.address();
  }

  /** Returns what messages call this array's memory. */
  public final String name() {
    return region.name();
  }

  /** Sets what messages call this array's memory, and returns this array. */
  public abstract DeviceArray<A> named(String name);

  /** Returns a view of {@code length} elements from {@code start}. It shares their memory. */
  public abstract DeviceArray<A> slice(long start, long length);

  /** Returns a view of the same memory as bytes, from which any other view can be had. */
  public final DeviceBytes asBytes() {
    return new DeviceBytes(region);
  }

  /** Copies all elements to a new Java array. */
  public final A toArray() {
    if (length() > LONGEST_JAVA_ARRAY) {
      throw new InvalidInputException(this + " is too long for a Java array; copy it in slices");
    }
    A values = newHostArray((int) length());
    copyTo(values);
    return values;
  }

  /** Copies all elements to a Java array of the same length. For a part, use {@link #slice}. */
  public final void copyTo(A target) {
    region.read(reader(target));
  }

  /** Sets all elements from a Java array of the same length. For a part, use {@link #slice}. */
  public final void copyFrom(A source) {
    region.write(writer(source));
  }

  /** Sets every element to zero. */
  public final void clear() {
    region.clear();
  }

  /**
   * Waits for all work, and frees the memory of this array and of all its slices. Closing the GPU
   * frees whatever is left.
   */
  public final void free() {
    region.free();
  }

  /** Returns the name and the size, such as {@code x (37 elements of 4 bytes)}. */
  @Override
  public final String toString() {
    return region.describe(elementBytes);
  }

  abstract A newHostArray(int length);

  /** Writes elements of a host array to the start of {@code bytes}. */
  abstract void encode(A values, int from, int count, ByteBuffer bytes);

  /** Reads elements from the start of {@code bytes} into a host array. */
  abstract void decode(ByteBuffer bytes, A values, int from, int count);

  final Region region() {
    return region;
  }

  /** Returns the array type that a Java kernel takes this array for. */
  Class<?> javaType() {
    return newHostArray(0).getClass();
  }

  /** Returns what messages call the type of an element. A copy never changes it. */
  String elementType() {
    return newHostArray(0).getClass().getComponentType().getName();
  }

  final ArrayArgument argument() {
    return new ArrayArgument(region, elementBytes, javaType(), getClass().getSimpleName());
  }

  final Region part(long start, long length) {
    if (start < 0 || length < 0 || start > length() - length) {
      throw new IndexOutOfBoundsException(
          length + " elements from index " + start + " are outside " + this);
    }
    return region.part(start * elementBytes, length * elementBytes);
  }

  /** Sets every element to the first of {@code value}. */
  final void fillWith(A value) {
    ByteBuffer element = ByteBuffer.allocate(elementBytes).order(ByteOrder.LITTLE_ENDIAN);
    encode(value, 0, 1, element);
    region.fill(element.array());
  }

  /** Returns a Java array as the target of a copy of the elements. */
  final Pageable reader(A target) {
    requireMatch(target);
    return (offset, piece) ->
        decode(piece, target, (int) (offset / elementBytes), piece.remaining() / elementBytes);
  }

  /** Returns a Java array as the source of a copy of the elements. */
  final Pageable writer(A source) {
    requireMatch(source);
    return (offset, piece) ->
        encode(source, (int) (offset / elementBytes), piece.remaining() / elementBytes, piece);
  }

  private void requireMatch(A values) {
    Class<?> expected = newHostArray(0).getClass();
    if (values.getClass() != expected) {
      throw new InvalidInputException(
          "cannot copy between %s and %s, since it takes %s; convert the values, or copy bits through asBytes()"
              .formatted(this, values.getClass().getSimpleName(), expected.getSimpleName()));
    }
    if (Array.getLength(values) != length()) {
      throw new InvalidInputException(
          "cannot copy between %s and a Java array of length %s; copy a slice of the same length"
              .formatted(this, Array.getLength(values)));
    }
  }
}
