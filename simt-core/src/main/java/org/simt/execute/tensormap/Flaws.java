package org.simt.execute.tensormap;

import org.jspecify.annotations.Nullable;

/**
 * The rules that a map's fields must keep together. The driver holds its arguments to them, and a
 * copy the map that it is given, which a kernel may have edited.
 */
public final class Flaws {
  /** All the shared memory of an SM. */
  private static final int MAX_BOX_BYTES = 228 << 10;

  private Flaws() {}

  /** What is wrong with the map, or null. */
  public static @Nullable String of(TensorMap map) {
    int rank = map.rank();
    int interleave = map.interleaveBytes();
    if (rank > TensorMap.MAX_RANK || !map.hasElement() || interleave > 32) {
      return "its bytes are not a tensor map's: they hold no valid rank, type and interleave";
    }
    if (rank < 3 && (interleave != 0 || map.isIm2col())) {
      return "the rank is %d, and %s needs at least 3"
          .formatted(rank, interleave != 0 ? "an interleaved layout" : "im2col");
    }
    if (map.fillsWithNan() && !map.element().isFloat()) {
      return "it fills with NaN, which %s does not have: fill with zero".formatted(map.element());
    }
    String flaw = misalignment(map);
    if (flaw == null) {
      flaw = boxFlaw(map);
    }
    return flaw == null && map.isIm2col() ? cornerFlaw(map) : flaw;
  }

  private static @Nullable String misalignment(TensorMap map) {
    int alignment = Math.max(16, map.interleaveBytes());
    if (map.address() % alignment != 0) {
      return "the tensor starts at 0x%x, which is not a multiple of %d"
          .formatted(map.address(), alignment);
    }
    for (int i = 1; i < map.rank(); i++) {
      if (map.strideBytes(i) % alignment != 0) {
        return "strideBytes[%d] is %d, and with an interleave of 32 must be a multiple of 32"
            .formatted(i - 1, map.strideBytes(i));
      }
    }
    return null;
  }

  private static @Nullable String boxFlaw(TensorMap map) {
    int bytes = map.box(0) * map.element().bytes();
    if (bytes % 16 != 0) {
      return "a row of the box is %d %s, or %d bytes, and must be a multiple of 16 bytes"
          .formatted(map.box(0), map.element(), bytes);
    }
    if (map.interleaveBytes() == 0 && map.swizzleBytes() != 0 && bytes > map.swizzleBytes()) {
      return "a row of the box is %d bytes, more than its swizzle of %d: copy it as narrower boxes"
          .formatted(bytes, map.swizzleBytes());
    }
    if (map.boxBytes() > MAX_BOX_BYTES) {
      return "the box is %d bytes, more than an SM's %d of shared memory"
          .formatted(map.boxBytes(), MAX_BOX_BYTES);
    }
    return null;
  }

  private static @Nullable String cornerFlaw(TensorMap map) {
    for (int i = 0; i < map.rank() - 2; i++) {
      int dimension = map.firstImageDimension() + i;
      if (map.lastPixel(i) < map.lowerCorner(i)) {
        return "corners of %d and %d leave none of the %d pixels of dimension %d"
            .formatted(map.lowerCorner(i), map.upperCorner(i), map.size(dimension), dimension);
      }
    }
    return null;
  }
}
