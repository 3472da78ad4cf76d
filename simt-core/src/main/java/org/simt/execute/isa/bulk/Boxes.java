package org.simt.execute.isa.bulk;

import static org.simt.execute.warp.BulkCopy.CHUNK_BYTES;
import static org.simt.execute.warp.BulkCopy.OUTSIDE;

import org.jspecify.annotations.Nullable;
import org.simt.execute.tensormap.TensorMap;
import org.simt.execute.warp.BulkCopy;

/**
 * Cuts the box of a tensor copy into pieces, as {@code reference/hopper} records it.
 *
 * <p>A box is <i>rows</i>, which follow each other in shared memory. A row runs along dimension 0,
 * whose element stride is ignored. In an interleaved layout the dimensions are those of the image,
 * then the slice of channels, then the image's number. A row is then one pixel's 16 or 32 bytes,
 * and a copy takes one slice, whatever its box says.
 */
final class Boxes {
  private Boxes() {}

  /** What the hardware would not accept of the copy's coordinates, or null. */
  static @Nullable String objection(BulkCopy copy) {
    TensorMap map = copy.map;
    long[] start = copy.coordinates;
    boolean stores = copy.route == BulkCopy.Route.STORE;
    if (map.interleaveBytes() == 0 && start[0] * map.element().bytes() % CHUNK_BYTES != 0) {
      return "starts a box at element %d of a row; that must be a multiple of %d, or 16 bytes"
          .formatted(start[0], CHUNK_BYTES / map.element().bytes());
    }
    for (int i = 0; stores && i < map.rank(); i++) {
      if (start[i] < 0) {
        return "stores a box at %d in dimension %d; only a load may start before its tensor"
            .formatted(start[i], i);
      }
    }
    for (int i = 0; map.isIm2col() && i < map.rank() - 2; i++) {
      long at = start[map.firstImageDimension() + i];
      if (at < map.lowerCorner(i) || at > map.lastPixel(i)) {
        return "starts a column at %d in dimension %d, outside its map's corners of %d and %d"
            .formatted(at, map.firstImageDimension() + i, map.lowerCorner(i), map.lastPixel(i));
      }
      if (stores && (map.lowerCorner(i) < 0 || map.upperCorner(i) > 0)) {
        return "stores through an im2col map whose corners lie outside the image; only a load may";
      }
    }
    return null;
  }

  /** The shared memory that the box takes. */
  static long sharedBytes(TensorMap map) {
    int unit = Math.max(map.swizzleBytes(), CHUNK_BYTES);
    return (rows(map) * pitchBytes(map) + unit - 1) & -unit;
  }

  /** Gives the copy its pieces, for a box at this offset in shared memory. */
  static void cut(BulkCopy copy, int sharedOffset) {
    TensorMap map = copy.map;
    copy.clear(map.swizzleBytes());
    int rowBytes = rowBytes(map);
    long start = 0;
    long end = rowBytes;
    if (map.interleaveBytes() == 0) {
      start = copy.coordinates[0] * map.element().bytes();
      end = map.size(0) * map.element().bytes();
      end = copy.route == BulkCopy.Route.STORE ? (end + CHUNK_BYTES - 1) & -CHUNK_BYTES : end;
    }
    int before = (int) Math.min(Math.max(-start, 0), rowBytes);
    int inside = (int) Math.min(Math.max(end - start - before, 0), rowBytes - before);
    int pitch = pitchBytes(map);
    for (int row = 0, rows = (int) rows(map); row < rows; row++) {
      long offset = map.isIm2col() ? nextPixel(copy) : rowOfTile(copy, row);
      int at = sharedOffset + row * pitch;
      if (offset == OUTSIDE) {
        copy.add(OUTSIDE, at, rowBytes);
      } else {
        copy.add(OUTSIDE, at, before);
        copy.add(map.address() + offset + start + before, at + before, inside);
        copy.add(OUTSIDE, at + before + inside, rowBytes - before - inside);
      }
    }
  }

  /** Where a row of a tile starts in the tensor, in bytes, or {@code OUTSIDE}. */
  private static long rowOfTile(BulkCopy copy, int row) {
    TensorMap map = copy.map;
    long offset = 0;
    int rest = row;
    for (int i = map.firstImageDimension(); i < map.rank(); i++) {
      int count = count(map, i);
      offset =
          moved(offset, map, i, copy.coordinates[i] + (long) (rest % count) * map.elementStride(i));
      rest /= count;
    }
    return offset;
  }

  /**
   * The same for the next pixel of a column, which runs between the corners of image after image.
   */
  private static long nextPixel(BulkCopy copy) {
    TensorMap map = copy.map;
    long[] at = copy.coordinates;
    int first = map.firstImageDimension();
    int image = map.rank() - 1;
    long offset = moved(0, map, image, at[image]);
    offset = first == 0 ? moved(offset, map, image - 1, at[image - 1]) : offset;
    boolean carries = true;
    for (int i = 0; i < map.rank() - 2; i++) {
      int dimension = first + i;
      int shift = copy.offsets[i] & ((1 << map.cornerBits()) - 1);
      offset = moved(offset, map, dimension, at[dimension] + shift);
      if (carries) {
        at[dimension] += map.elementStride(dimension);
        carries = at[dimension] > map.lastPixel(i);
        at[dimension] = carries ? map.lowerCorner(i) : at[dimension];
      }
    }
    at[image] += carries ? map.elementStride(image) : 0;
    return offset;
  }

  private static long moved(long offset, TensorMap map, int dimension, long coordinate) {
    if (offset == OUTSIDE || coordinate < 0 || coordinate >= map.size(dimension)) {
      return OUTSIDE;
    }
    return offset
        + coordinate * (dimension == 0 ? map.interleaveBytes() : map.strideBytes(dimension));
  }

  private static long rows(TensorMap map) {
    if (map.isIm2col()) {
      return map.pixels();
    }
    long rows = 1;
    for (int i = map.firstImageDimension(); i < map.rank(); i++) {
      rows *= count(map, i);
    }
    return rows;
  }

  private static int count(TensorMap map, int dimension) {
    boolean isSlice = map.interleaveBytes() != 0 && dimension == map.rank() - 2;
    return isSlice ? 1 : (map.box(dimension) - 1) / map.elementStride(dimension) + 1;
  }

  private static int rowBytes(TensorMap map) {
    return map.interleaveBytes() != 0 ? map.interleaveBytes() : map.box(0) * map.element().bytes();
  }

  /** A row that is narrower than its swizzle is padded to it. */
  private static int pitchBytes(TensorMap map) {
    return map.interleaveBytes() != 0 ? rowBytes(map) : Math.max(rowBytes(map), map.swizzleBytes());
  }
}
