package org.simt.execute.tensormap;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * The 128 bytes of a tensor map, read and written field by field. They are laid out as on an H100:
 * the fields that {@code tensormap.replace} edits are where its machine code puts them, and the
 * rest where the driver does. Sizes and steps are held less one, so zeros are a map of one byte.
 * Dimension 0 is the innermost. {@link Tensor} makes a map by the driver's rules.
 */
public final class TensorMap {
  public static final int BYTES = 128;
  public static final int ALIGNMENT = 64;
  public static final int MAX_RANK = 5;

  private static final Element[] ELEMENTS = Element.values();

  // The bit at which each field starts.
  private static final int IM2COL = 64;
  private static final int RANK = 68;
  private static final int TYPE = 71;
  private static final int INTERLEAVE = 75;
  private static final int SWIZZLE = 77;
  private static final int NAN_FILL = 79;
  private static final int TF32 = 80;
  private static final int PROMOTION = 81;
  private static final int STRIDE_LOW = 96;
  private static final int STRIDE_HIGH = 224;
  private static final int SIZE = 256;
  private static final int STEP = 416;
  private static final int BOX = 440;
  private static final int LOWER_CORNER = 448;
  private static final int UPPER_CORNER = 464;
  private static final int PIXELS = 480;
  private static final int BOX_BYTES = 512;
  private static final int PATTERN_BYTES = 576;

  private final int[] words = new int[BYTES / Integer.BYTES];

  /** A map with a copy of these {@link #BYTES} bytes. */
  public static TensorMap of(byte[] bytes) {
    TensorMap map = new TensorMap();
    ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asIntBuffer().get(map.words);
    return map;
  }

  public byte[] bytes() {
    ByteBuffer bytes = ByteBuffer.allocate(BYTES).order(ByteOrder.LITTLE_ENDIAN);
    bytes.asIntBuffer().put(words);
    return bytes.array();
  }

  /** The map itself, which a TMA loads into and stores from. */
  public int[] words() {
    return words;
  }

  public long address() {
    return Integer.toUnsignedLong(words[0]) | (long) words[1] << 32;
  }

  public void setAddress(long address) {
    words[0] = (int) address;
    words[1] = (int) (address >>> 32);
  }

  public int rank() {
    return get(RANK, 3) + 1;
  }

  public void setRank(int rank) {
    set(RANK, 3, rank - 1);
  }

  /**
   * Whether the type's code is one that sm_90 has, without which {@link #element} has no answer.
   */
  public boolean hasElement() {
    return get(TYPE, 4) <= Element.BF16.ordinal();
  }

  public Element element() {
    Element stored = ELEMENTS[get(TYPE, 4)];
    if (get(TF32, 1) == 0) {
      return stored;
    }
    return stored == Element.F32
        ? Element.TF32
        : stored == Element.F32_FTZ ? Element.TF32_FTZ : stored;
  }

  /**
   * As in the machine code, a type other than tf32 leaves the bit that asks for rounding as it is.
   */
  public void setElement(Element element) {
    if (element.isTf32()) {
      set(TF32, 1, 1);
      set(TYPE, 4, (element == Element.TF32 ? Element.F32 : Element.F32_FTZ).ordinal());
    } else {
      set(TYPE, 4, element.ordinal());
    }
  }

  /** 0, 16 or 32; 64 in a malformed map. */
  public int interleaveBytes() {
    return powerOrZero(get(INTERLEAVE, 2), 8);
  }

  public void setInterleaveBytes(int bytes) {
    set(INTERLEAVE, 2, exponentOrZero(bytes, 8));
  }

  /** 0, 32, 64 or 128. */
  public int swizzleBytes() {
    return powerOrZero(get(SWIZZLE, 2), 16);
  }

  public void setSwizzleBytes(int bytes) {
    set(SWIZZLE, 2, exponentOrZero(bytes, 16));
  }

  /**
   * How much L2 fetches from DRAM for a sector that it misses: 64, 128 or 256, or 0 for no more.
   */
  public int l2PromotionBytes() {
    return powerOrZero(get(PROMOTION, 2), 32);
  }

  void setL2PromotionBytes(int bytes) {
    set(PROMOTION, 2, exponentOrZero(bytes, 32));
  }

  /** Whether a load gives NaN outside the tensor, and not zero. */
  public boolean fillsWithNan() {
    return get(NAN_FILL, 1) != 0;
  }

  public void setFillsWithNan(boolean nan) {
    set(NAN_FILL, 1, nan ? 1 : 0);
  }

  /** The tensor's elements in one dimension. */
  public long size(int dimension) {
    return Integer.toUnsignedLong(words[SIZE / 32 + dimension]) + 1;
  }

  public void setSize(int dimension, long elements) {
    words[SIZE / 32 + dimension] = (int) (elements - 1);
  }

  /** From one element to the next in a dimension from 1 on. */
  public long strideBytes(int dimension) {
    long high = get(STRIDE_HIGH + 4 * (dimension - 1), 4);
    return (high << 32 | Integer.toUnsignedLong(words[STRIDE_LOW / 32 + dimension - 1])) << 4;
  }

  /** The low four bits are not held. */
  public void setStrideBytes(int dimension, long bytes) {
    words[STRIDE_LOW / 32 + dimension - 1] = (int) (bytes >>> 4);
    set(STRIDE_HIGH + 4 * (dimension - 1), 4, (int) (bytes >>> 36));
  }

  /** The step between copied elements. */
  public int elementStride(int dimension) {
    return get(STEP + 3 * dimension, 3) + 1;
  }

  public void setElementStride(int dimension, int step) {
    set(STEP + 3 * dimension, 3, step - 1);
  }

  /** The elements that a copy spans. An im2col map has only dimension 0, its channels a pixel. */
  public int box(int dimension) {
    return get(BOX + 8 * dimension, 8) + 1;
  }

  public void setBox(int dimension, int elements) {
    set(BOX + 8 * dimension, 8, elements - 1);
  }

  public boolean isIm2col() {
    return get(IM2COL, 1) != 0;
  }

  /** The pixels that an im2col copy moves. */
  public int pixels() {
    return get(PIXELS, 10) + 1;
  }

  /** The dimension of an image's width. Only in an interleaved layout do no channels precede it. */
  public int firstImageDimension() {
    return interleaveBytes() == 0 ? 1 : 0;
  }

  /** Where an im2col map's pixels start along an axis of the image: 0 for W, 1 for H, 2 for D. */
  public int lowerCorner(int axis) {
    return corner(LOWER_CORNER, axis);
  }

  /** Where they end, counted from the image's last pixel. */
  public int upperCorner(int axis) {
    return corner(UPPER_CORNER, axis);
  }

  public long lastPixel(int axis) {
    return size(firstImageDimension() + axis) - 1 + upperCorner(axis);
  }

  /** The box's bytes as the driver counts them, with no padding. */
  long boxBytes() {
    long bytes = (long) element().bytes() * box(0);
    if (isIm2col()) {
      return bytes * pixels();
    }
    for (int i = 1; i < rank(); i++) {
      bytes *= (box(i) - 1) / elementStride(i) + 1;
    }
    return bytes;
  }

  /** The driver notes two sizes in the half of the map that the hardware ignores. */
  void noteSizes() {
    words[BOX_BYTES / 32] = (int) boxBytes();
    words[PATTERN_BYTES / 32] = Math.max(8 * swizzleBytes(), 16);
  }

  /** An image's dimensions share 16 bits for each corner, and for a copy's offsets. */
  public int cornerBits() {
    return 16 / (rank() - 2);
  }

  void setIm2col(int pixels, int[] lowerCorner, int[] upperCorner) {
    set(IM2COL, 1, 1);
    set(PIXELS, 10, pixels - 1);
    int bits = cornerBits();
    for (int i = 0; i < rank() - 2; i++) {
      set(LOWER_CORNER + bits * i, bits, lowerCorner[i]);
      set(UPPER_CORNER + bits * i, bits, upperCorner[i]);
    }
  }

  private int corner(int field, int axis) {
    int bits = cornerBits();
    return get(field + bits * axis, bits) << -bits >> -bits;
  }

  private int get(int bit, int bits) {
    return (words[bit / 32] >>> bit) & ((1 << bits) - 1);
  }

  private void set(int bit, int bits, int value) {
    int mask = ((1 << bits) - 1) << bit;
    words[bit / 32] = (words[bit / 32] & ~mask) | ((value << bit) & mask);
  }

  private static int powerOrZero(int exponent, int unit) {
    return exponent == 0 ? 0 : unit << exponent;
  }

  private static int exponentOrZero(int bytes, int unit) {
    return bytes == 0 ? 0 : Integer.numberOfTrailingZeros(bytes / unit);
  }
}
