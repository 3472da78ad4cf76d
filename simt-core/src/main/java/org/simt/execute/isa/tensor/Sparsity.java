package org.simt.execute.isa.tensor;

import org.simt.execute.isa.PtxType;

/**
 * The metadata of a sparse A, which says where the stored half of each row belongs.
 *
 * <p>A row is cut into groups of four units, which are halves or, for types of 8 bits or fewer,
 * bytes. Two units of a group are stored, and four bits name them. So a tf32 is two units, and a
 * unit is two 4-bit elements. The four lanes that share rows g and g + 8 of A also hold their
 * metadata, and if that takes fewer than four words, a selector says which lanes.
 */
final class Sparsity {
  private static final int ROWS = 16;
  private static final int QUAD = 4;

  private final int bits;
  private final int unitBits;
  private final int storedElements;
  private final int firstLane;

  /** For rows of {@code k} elements, counting those that are not stored. */
  Sparsity(PtxType type, int k, int selector) {
    bits = type.bits();
    unitBits = unitBits(type);
    storedElements = k / 2;
    firstLane = selector * QUAD / selectors(type, k);
  }

  private static int unitBits(PtxType type) {
    return type.bits() > Byte.SIZE ? Short.SIZE : Byte.SIZE;
  }

  /** How many values the selector may have. */
  static int selectors(PtxType type, int k) {
    int bitsOfTwoRows = 2 * k * type.bits() / unitBits(type);
    return QUAD * Integer.SIZE / bitsOfTwoRows;
  }

  /** Fills the workspace's places from the metadata register. */
  void locate(int[] metadata, Workspace matrices) {
    for (int row = 0, at = 0; row < ROWS; row++) {
      int quad = row % 8 * QUAD + firstLane;
      int lower = row / 8;
      for (int bit = 0; bit < storedElements * bits; bit += bits, at++) {
        int unit = bit / unitBits;
        int field =
            unitBits == Short.SIZE
                ? metadata[quad + unit / 8] >>> (lower * Short.SIZE + unit % 8 * 2)
                : metadata[quad + unit / 16 * 2 + lower] >>> (unit % 16 * 2);
        matrices.places[at] = ((unit / 2 * QUAD + (field & 3)) * unitBits + bit % unitBits) / bits;
      }
    }
  }
}
