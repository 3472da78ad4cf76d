package org.simt.execute.isa.tensor;

import org.simt.execute.isa.Decoder;
import org.simt.execute.isa.Operand;
import org.simt.execute.isa.PtxType;
import org.simt.execute.warp.Registers;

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

  private final int unitBits;
  private final int groups;
  private final int firstLane;
  private final int metadataRow;

  /**
   * Decodes the metadata at a position, and the selector after it.
   *
   * @param k the elements of a row, counting those that are not stored
   */
  Sparsity(Decoder decoder, int position, PtxType type, int k) {
    if (!(decoder.operand(position) instanceof Operand.Register)) {
      throw decoder.refuse("its metadata must be in a register");
    }
    metadataRow = decoder.word(position, PtxType.B32);
    unitBits = type.bits() > Byte.SIZE ? Short.SIZE : Byte.SIZE;
    groups = k * type.bits() / unitBits / QUAD;
    int lanesEach = groups / 4;
    int selectors = QUAD / lanesEach;
    long selector = decoder.literal(decoder.operand(position + 1));
    if (selector < 0 || selector >= selectors) {
      String allowed = selectors == 1 ? "0" : selectors == 2 ? "0 or 1" : "from 0 to 3";
      throw decoder.refuse("operand " + (position + 2) + " must be " + allowed);
    }
    firstLane = (int) selector * lanesEach;
  }

  /** Spreads the stored half of the workspace's A over whole rows, with zeros between. */
  void expand(Registers registers, Workspace matrices) {
    int[] metadata = registers.word(metadataRow);
    int[] a = matrices.a;
    // From the end, so that nothing is overwritten before it has moved.
    for (int row = ROWS - 1, at = ROWS * groups - 1; row >= 0; row--) {
      long fields = fields(metadata, row);
      long stored = 0;
      for (int group = groups - 1; group >= 0; group--, at--) {
        int first = (int) (fields >>> (group * 4)) & 3;
        int second = (int) (fields >>> (group * 4 + 2)) & 3;
        long pair = Integer.toUnsignedLong(Workspace.element(a, at, 2 * unitBits));
        long units =
            (pair & ~(-1 << unitBits)) << (first * unitBits)
                | pair >>> unitBits << (second * unitBits);
        if (unitBits == Short.SIZE) {
          Workspace.setWideElement(a, at, units);
        } else {
          a[at] = (int) units;
        }
        stored = stored << QUAD | 1 << first | 1 << second;
      }
      matrices.stored[row] = stored;
    }
  }

  /** Four bits for each of a row's groups. */
  private long fields(int[] metadata, int row) {
    int lane = row % 8 * QUAD + firstLane;
    int lower = row / 8;
    if (unitBits == Short.SIZE) {
      long further = groups > 4 ? Workspace.element(metadata, 2 * (lane + 1) + lower, 16) : 0;
      return Workspace.element(metadata, 2 * lane + lower, 16) | further << Short.SIZE;
    }
    long further = groups > 8 ? metadata[lane + 2 + lower] : 0;
    return Integer.toUnsignedLong(metadata[lane + lower]) | further << Integer.SIZE;
  }
}
