package org.simt.execute.isa.tensor;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.simt.execute.isa.Decoder;
import org.simt.execute.isa.Operand;
import org.simt.execute.isa.PtxType;
import org.simt.execute.warp.Lanes;
import org.simt.execute.warp.Registers;

/** A matrix in a warp's registers: a vector operand, and the layout of its elements. */
final class Fragment {
  /**
   * The most that a lane holds for {@code wmma}. Its f16 operands are padded to this with copies.
   */
  static final int MOST_WORDS = 8;

  private final Layout layout;
  private final int bits;
  private final int[] rows;

  /** For each register and lane, which word or wide of the matrix it holds, if it holds one. */
  private final int @Nullable [][] places;

  /** The operand at a position, which is written if it is the first. */
  Fragment(Decoder decoder, int position, PtxType type, Layout layout, boolean padded) {
    this.layout = layout;
    bits = type.bits();
    List<Operand> registers = decoder.elements(decoder.operand(position));
    int count = padded ? MOST_WORDS : layout.elements() / Layout.runOf(type);
    if (registers.size() != count) {
      throw decoder.refuse(
          "operand "
              + (position + 1)
              + " must have "
              + count
              + " registers, not "
              + registers.size());
    }
    rows = new int[count];
    Arrays.setAll(
        rows,
        i -> position == 0 ? result(decoder, registers.get(i)) : source(decoder, registers.get(i)));
    places = layout.registerPlaces(Layout.runOf(type));
  }

  private int result(Decoder decoder, Operand register) {
    return bits == Long.SIZE ? decoder.wideResult(register) : decoder.wordResult(register);
  }

  private int source(Decoder decoder, Operand register) {
    return bits == Long.SIZE
        ? decoder.wide(register, PtxType.F64)
        : decoder.word(register, PtxType.B32);
  }

  /** Puts the matrix in a {@link Workspace}'s array. */
  void unpack(Registers registers, int[] matrix) {
    if (places == null) {
      unpackElements(registers, matrix);
      return;
    }
    for (int register = 0; register < places.length; register++) {
      int[] at = places[register];
      if (bits == Long.SIZE) {
        long[] row = registers.wide(rows[register]);
        for (int lane = 0; lane < Lanes.COUNT; lane++) {
          Workspace.setWideElement(matrix, at[lane], row[lane]);
        }
      } else {
        int[] row = registers.word(rows[register]);
        for (int lane = 0; lane < Lanes.COUNT; lane++) {
          matrix[at[lane]] = row[lane];
        }
      }
    }
  }

  private void unpackElements(Registers registers, int[] matrix) {
    for (int element = 0; element < layout.elements(); element++) {
      int[] row = registers.word(rows[element * bits / Integer.SIZE]);
      for (int lane = 0; lane < Lanes.COUNT; lane++) {
        Workspace.setElement(
            matrix, layout.position(lane, element), bits, row[lane] >>> (element * bits));
      }
    }
  }

  /** Fills the registers from a {@link Workspace}'s array. */
  void pack(int[] matrix, Registers registers, int lanes) {
    int[][] places = Objects.requireNonNull(this.places);
    for (int register = 0; register < rows.length; register++) {
      int[] at = places[register];
      if (bits == Long.SIZE) {
        long[] row = registers.wideTarget(rows[register], lanes);
        for (int lane = 0; lane < Lanes.COUNT; lane++) {
          row[lane] = Workspace.wideElement(matrix, at[lane]);
        }
        registers.commitWide(rows[register], lanes);
      } else {
        int[] row = registers.wordTarget(rows[register], lanes);
        for (int lane = 0; lane < Lanes.COUNT; lane++) {
          row[lane] = matrix[at[lane]];
        }
        registers.commitWord(rows[register], lanes);
      }
    }
  }

  /** Copies the registers to rows of words, of which a wide register takes two. */
  void copyTo(int[][] words, Registers registers) {
    for (int register = 0; register < rows.length; register++) {
      if (bits == Long.SIZE) {
        long[] row = registers.wide(rows[register]);
        for (int lane = 0; lane < Lanes.COUNT; lane++) {
          words[2 * register][lane] = (int) row[lane];
          words[2 * register + 1][lane] = (int) (row[lane] >>> Integer.SIZE);
        }
      } else {
        System.arraycopy(registers.word(rows[register]), 0, words[register], 0, Lanes.COUNT);
      }
    }
  }

  /** The reverse of {@link #copyTo}. It fills the spare registers too. */
  void copyFrom(int[][] words, Registers registers, int lanes) {
    for (int register = 0; register < rows.length; register++) {
      if (bits == Long.SIZE) {
        long[] row = registers.wideTarget(rows[register], lanes);
        for (int lane = 0; lane < Lanes.COUNT; lane++) {
          long low = Integer.toUnsignedLong(words[2 * register][lane]);
          row[lane] = low | (long) words[2 * register + 1][lane] << Integer.SIZE;
        }
        registers.commitWide(rows[register], lanes);
      } else {
        int filled = layout.elements() * bits / Integer.SIZE;
        registers.setWord(rows[register], words[register % filled], lanes);
      }
    }
  }
}
