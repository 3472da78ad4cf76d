package org.simt.execute.tensormap;

import java.util.Arrays;
import org.simt.diagnostic.InvalidInputException;

/**
 * A tensor in global memory and how it is copied: the arguments that {@code cuTensorMapEncodeTiled}
 * and {@code cuTensorMapEncodeIm2col} share. It makes the bytes of a {@link TensorMap}, and throws
 * {@link InvalidInputException} for whatever the driver refuses. Dimensions run from the innermost.
 *
 * @param size elements in each dimension, whose number is the rank
 * @param strideBytes one for each dimension but the first
 * @param elementStrides the step between copied elements in each dimension
 */
@SuppressWarnings("ArrayRecordComponent") // It lives for one call, and is never compared.
public record Tensor(
    Element element,
    long address,
    long[] size,
    long[] strideBytes,
    int[] elementStrides,
    int interleaveBytes,
    int swizzleBytes,
    int l2PromotionBytes,
    boolean fillsWithNan) {
  private static final int ADDRESS_BITS = 57;
  private static final int MAX_BOX = 256;
  private static final int MAX_STEP = 8;
  private static final int MAX_PIXELS = 1024;

  /** The map for copies of a box that spans this many elements in each dimension. */
  public byte[] tiled(int... box) {
    TensorMap map = encode();
    requireCount("box", box.length, size.length);
    for (int i = 0; i < box.length; i++) {
      requireRange("box[" + i + "]", box[i], 1, MAX_BOX);
      map.setBox(i, box[i]);
    }
    return checked(map);
  }

  /**
   * The map for copies of a column of pixels from images whose dimensions are C, W, H, D and N. The
   * corners have a number for each of W, H and D that there is, in that order.
   */
  public byte[] im2col(int[] lowerCorner, int[] upperCorner, int channels, int pixels) {
    requireRange("an im2col map's rank", size.length, 3, TensorMap.MAX_RANK);
    TensorMap map = encode();
    requireCount("lowerCorner", lowerCorner.length, size.length - 2);
    requireCount("upperCorner", upperCorner.length, size.length - 2);
    int limit = 1 << (map.cornerBits() - 1);
    for (int i = 0; i < lowerCorner.length; i++) {
      requireRange("lowerCorner[" + i + "]", lowerCorner[i], -limit, limit - 1);
      requireRange("upperCorner[" + i + "]", upperCorner[i], -limit, limit - 1);
    }
    requireRange("the number of channels a pixel", channels, 1, MAX_BOX);
    requireRange("the number of pixels a column", pixels, 1, MAX_PIXELS);
    map.setBox(0, channels);
    map.setIm2col(pixels, lowerCorner, upperCorner);
    return checked(map);
  }

  /** {@code cuTensorMapReplaceAddress}: the same map for a tensor that starts elsewhere. */
  public static byte[] withAddress(byte[] bytes, long address) {
    TensorMap map = TensorMap.of(bytes);
    map.setAddress(address);
    return checked(map);
  }

  private TensorMap encode() {
    requireRange("the rank", size.length, 1, TensorMap.MAX_RANK);
    requireCount("strideBytes", strideBytes.length, size.length - 1);
    requireCount("elementStrides", elementStrides.length, size.length);
    requireOneOf("interleaveBytes", interleaveBytes, 0, 16, 32);
    requireOneOf("swizzleBytes", swizzleBytes, 0, 32, 64, 128);
    requireOneOf("l2PromotionBytes", l2PromotionBytes, 0, 64, 128, 256);
    TensorMap map = new TensorMap();
    map.setAddress(address);
    map.setRank(size.length);
    map.setElement(element);
    map.setInterleaveBytes(interleaveBytes);
    map.setSwizzleBytes(swizzleBytes);
    map.setL2PromotionBytes(l2PromotionBytes);
    map.setFillsWithNan(fillsWithNan);
    for (int i = 0; i < size.length; i++) {
      requireRange("size[" + i + "]", size[i], 1, 1L << 32);
      requireRange("elementStrides[" + i + "]", elementStrides[i], 1, MAX_STEP);
      map.setSize(i, size[i]);
      map.setElementStride(i, elementStrides[i]);
    }
    for (int i = 0; i < strideBytes.length; i++) {
      requireRange("strideBytes[" + i + "]", strideBytes[i], 0, (1L << 40) - 1);
      if (strideBytes[i] % 16 != 0) {
        throw refusal(
            "strideBytes[%d] is %d, and must be a multiple of 16: pad the tensor's rows"
                .formatted(i, strideBytes[i]));
      }
      map.setStrideBytes(i + 1, strideBytes[i]);
    }
    return map;
  }

  private static byte[] checked(TensorMap map) {
    if (map.address() >>> ADDRESS_BITS != 0) {
      throw refusal("the tensor starts at 0x%x, which is not an address".formatted(map.address()));
    }
    String flaw = Flaws.of(map);
    if (flaw != null) {
      throw refusal(flaw);
    }
    map.noteSizes();
    return map.bytes();
  }

  private static void requireCount(String name, int count, int needed) {
    if (count != needed) {
      throw refusal("%s has %d numbers, and this rank needs %d".formatted(name, count, needed));
    }
  }

  private static void requireRange(String name, long value, long least, long most) {
    if (value < least || value > most) {
      throw refusal("%s is %d, and must be from %d to %d".formatted(name, value, least, most));
    }
  }

  private static void requireOneOf(String name, int value, int... allowed) {
    if (Arrays.binarySearch(allowed, value) < 0) {
      throw refusal(
          "%s is %d, and must be one of %s".formatted(name, value, Arrays.toString(allowed)));
    }
  }

  private static InvalidInputException refusal(String cause) {
    return new InvalidInputException("tensor map: " + cause);
  }
}
