package org.simt.execute.isa.tensor;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;
import org.simt.execute.isa.PtxType;
import org.simt.execute.warp.Lanes;

/**
 * Where each element of each lane lies in a matrix.
 *
 * <p>A matrix is seen as lines: the rows of A, C and D, and the columns of B, so that every result
 * is the dot product of a line of A and a line of B. A position is {@code line * length + place},
 * and is the sum of a part that depends on the lane and a part that depends on the element.
 */
final class Layout {
  private static final int LINES_A_TILE = 8;
  private static final int LANES_A_LINE = 4;

  private final int length;
  private final int[] laneParts = new int[Lanes.COUNT];
  private final int[] elementParts;

  private Layout(int lines, int length, IntUnaryOperator lanePart, IntUnaryOperator elementPart) {
    this.length = length;
    elementParts = new int[lines * length / Lanes.COUNT];
    Arrays.setAll(laneParts, lanePart);
    Arrays.setAll(elementParts, elementPart);
  }

  /**
   * Tiles of 8 lines, in which four lanes share a line and each holds a run of neighbours.
   *
   * @param stack how many tiles follow each other down the lines before the next one along them
   */
  static Layout tiled(int lines, int length, int run, int stack) {
    int tileLength = LANES_A_LINE * run;
    int tilesAlong = length / tileLength;
    return new Layout(
        lines,
        length,
        lane -> lane / LANES_A_LINE * length + lane % LANES_A_LINE * run,
        element -> {
          int tile = element / run;
          int line = LINES_A_TILE * (tile % stack + tile / stack / tilesAlong * stack);
          return line * length + tile / stack % tilesAlong * tileLength + element % run;
        });
  }

  /** The elements of a type in one register, or 1 for a type that fills it. */
  static int runOf(PtxType type) {
    return Math.max(1, Integer.SIZE / type.bits());
  }

  /** The layout of A in {@code mma}, and of the longer side's operand in {@code wmma}. */
  static Layout ofLeft(int lines, int length, PtxType type) {
    return tiled(lines, length, runOf(type), lines > LINES_A_TILE ? 2 : 1);
  }

  /** The layout of the other operand. */
  static Layout ofRight(int lines, int length, PtxType type) {
    return tiled(lines, length, runOf(type), 1);
  }

  /** The layout of C and D, whatever their type. */
  static Layout ofSums(int lines, int length) {
    return tiled(lines, length, 2, lines > LINES_A_TILE ? 2 : 1);
  }

  /**
   * An operand of Volta's {@code m8n8k4}, in which each pair of quads (lanes 0-3 and 16-19, and so
   * on) has a product of its own. The four matrices follow each other, as 32 lines.
   *
   * @param alongLines whether a lane's elements lie along a line, rather than across four
   */
  static Layout ofQuadPairs(int length, boolean alongLines) {
    return new Layout(
        Lanes.COUNT,
        length,
        lane -> firstLineOfQuad(lane) * length + lane % 4 * (alongLines ? length : 1),
        element -> alongLines ? element : element * length);
  }

  /** The f32 sums of Volta's {@code m8n8k4}. */
  static Layout ofQuadPairSingles() {
    return new Layout(
        Lanes.COUNT,
        8,
        lane -> (firstLineOfQuad(lane) + (lane & 1)) * 8 + (lane & 2),
        element -> (element & 2) * 8 + (element & 5));
  }

  private static int firstLineOfQuad(int lane) {
    return lane / 4 % 4 * 8 + lane / 16 * 4;
  }

  /** The elements that each lane holds. */
  int elements() {
    return elementParts.length;
  }

  int length() {
    return length;
  }

  int lines() {
    return elements() * Lanes.COUNT / length;
  }

  /**
   * For each register of {@code run} elements, and each lane, its first position divided by the
   * run. Null if a register's elements are not neighbours in a line.
   */
  int @Nullable [][] registerPlaces(int run) {
    if (run > 1 && elementParts[1] != 1) {
      return null;
    }
    int[][] places = new int[elements() / run][Lanes.COUNT];
    for (int register = 0; register < places.length; register++) {
      int first = register * run;
      Arrays.setAll(places[register], lane -> position(lane, first) / run);
    }
    return places;
  }

  int position(int lane, int element) {
    return laneParts[lane] + elementParts[element];
  }
}
