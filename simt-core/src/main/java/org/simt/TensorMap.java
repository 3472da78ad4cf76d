package org.simt;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.simt.diagnostic.InvalidInputException;
import org.simt.execute.tensormap.Element;
import org.simt.execute.tensormap.Tensor;
import org.simt.runtime.Region;
import org.simt.runtime.argument.StructArgument;

/**
 * CUDA's {@code CUtensorMap}: where a tensor lies in an array, and which part of it one tensor copy
 * moves. Pass it to a launch where the kernel takes one by value. Sizes and coordinates run from
 * the innermost dimension outwards.
 *
 * <pre>{@code
 * TensorMap tiles = TensorMap.of(matrix, columns, rows).swizzleBytes(128).tiled(64, 128);
 * }</pre>
 */
public final class TensorMap {
  /** The type of a tensor's elements. A load rounds those of {@code TF32} to nearest. */
  public enum Type {
    U8,
    U16,
    U32,
    S32,
    U64,
    S64,
    F16,
    BF16,
    F32,
    F64,
    TF32
  }

  private final Region region;
  private final byte[] bytes;

  private TensorMap(Region region, byte[] bytes) {
    this.region = region;
    this.bytes = bytes;
  }

  /**
   * Starts the map of a tensor that begins at the array's first element, and has its type. To begin
   * elsewhere, give a {@linkplain DeviceArray#slice slice}.
   *
   * @param size the elements in each of one to five dimensions
   */
  public static Builder of(DeviceArray<?> array, long... size) {
    return new Builder(array, size.clone());
  }

  /** Returns a copy of its 128 bytes, for a kernel that reads its map from memory. */
  public byte[] bytes() {
    return bytes.clone();
  }

  @Override
  public String toString() {
    return "a tensor map of " + region.name();
  }

  StructArgument argument() {
    return StructArgument.tensorMap(region, bytes);
  }

  /**
   * The arguments of {@code cuTensorMapEncodeTiled} and {@code cuTensorMapEncodeIm2col}. {@link
   * #tiled} and {@link #im2col} throw {@link InvalidInputException} for what those refuse.
   */
  public static final class Builder {
    private final Region region;
    private final long[] size;
    private Type type;
    private long @Nullable [] strideBytes;
    private int[] elementStrides;
    private int interleaveBytes;
    private int swizzleBytes;
    private int l2PromotionBytes;
    private boolean fillsWithNan;

    private Builder(DeviceArray<?> array, long[] size) {
      this.region = array.region();
      this.size = size;
      type = typeOf(array);
      elementStrides = new int[size.length];
      Arrays.fill(elementStrides, 1);
    }

    /** Sets the elements' type, in place of the array's. */
    public Builder type(Type type) {
      this.type = type;
      return this;
    }

    /** Sets the stride of each dimension but the first. Without this the tensor is dense. */
    public Builder strideBytes(long... strideBytes) {
      this.strideBytes = strideBytes.clone();
      return this;
    }

    /** Sets the step between copied elements in each dimension, which is otherwise 1. */
    public Builder elementStrides(int... elementStrides) {
      this.elementStrides = elementStrides.clone();
      return this;
    }

    /** Says that channels are interleaved in groups of 16 or 32 bytes, as in NC/8HWC8. */
    public Builder interleaveBytes(int bytes) {
      interleaveBytes = bytes;
      return this;
    }

    /** Swizzles the box in shared memory, in rows of 32, 64 or 128 bytes. */
    public Builder swizzleBytes(int bytes) {
      swizzleBytes = bytes;
      return this;
    }

    /** Has L2 fetch 64, 128 or 256 bytes for each miss. */
    public Builder l2PromotionBytes(int bytes) {
      l2PromotionBytes = bytes;
      return this;
    }

    /** Sets whether a load gives NaN outside the tensor, and not zero. */
    public Builder fillsWithNan(boolean nan) {
      fillsWithNan = nan;
      return this;
    }

    /** Returns the map for copies of a box that spans this many elements in each dimension. */
    public TensorMap tiled(int... box) {
      return new TensorMap(region, tensor().tiled(box));
    }

    /**
     * Returns the map for copies of a column of pixels. The tensor's dimensions are its channels,
     * one to three of an image, and its images.
     *
     * @param lowerCorner where the pixels start in each of the image's dimensions
     * @param upperCorner where they end, counted from the image's last pixel
     */
    public TensorMap im2col(int[] lowerCorner, int[] upperCorner, int channels, int pixels) {
      return new TensorMap(region, tensor().im2col(lowerCorner, upperCorner, channels, pixels));
    }

    private Tensor tensor() {
      Element element = Element.valueOf(type.name());
      return new Tensor(
          element,
          region.address(),
          size,
          strideBytes == null ? denseStrides(element.bytes()) : strideBytes,
          elementStrides,
          interleaveBytes,
          swizzleBytes,
          l2PromotionBytes,
          fillsWithNan);
    }

    private long[] denseStrides(long elementBytes) {
      long[] strides = new long[Math.max(0, size.length - 1)];
      for (int i = 0; i < strides.length; i++) {
        // A product past 2^63 saturates, and is refused as any other that is too large.
        strides[i] = (long) ((double) size[i] * (double) (i == 0 ? elementBytes : strides[i - 1]));
      }
      return strides;
    }

    private static Type typeOf(DeviceArray<?> array) {
      return switch (array.elementType()) {
        case "boolean", "byte" -> Type.U8;
        case "char", "short" -> Type.U16;
        case "int" -> Type.S32;
        case "long" -> Type.S64;
        case "f16" -> Type.F16;
        case "bf16" -> Type.BF16;
        case "float" -> Type.F32;
        case "double" -> Type.F64;
        default -> throw new IllegalStateException("no tensor type for " + array.elementType());
      };
    }
  }
}
