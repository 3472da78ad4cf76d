package org.simt.execute.isa.tensor;

import java.util.Arrays;
import java.util.List;
import org.simt.execute.isa.Decoder;
import org.simt.execute.isa.Operand;
import org.simt.execute.isa.PtxType;
import org.simt.execute.warp.Lanes;
import org.simt.execute.warp.Registers;

/** A matrix in a warp's registers: a vector operand, and the layout of its elements. */
final class Fragment {
  /** {@code wmma} gives f16 operands this many registers, and fills the spare ones with copies. */
  private static final int PADDED_REGISTERS = 8;

  private final Layout layout;
  private final int bits;
  private final int[] rows;

  /** The operand at a position, which is written if it is the first. */
  Fragment(Decoder decoder, int position, PtxType type, Layout layout, boolean padded) {
    this.layout = layout;
    bits = type.bits();
    List<Operand> registers = decoder.elements(decoder.operand(position));
    int count = padded ? PADDED_REGISTERS : layout.elements() / Layout.runOf(type);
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
  }

  private int result(Decoder decoder, Operand register) {
    return bits == Long.SIZE ? decoder.wideResult(register) : decoder.wordResult(register);
  }

  private int source(Decoder decoder, Operand register) {
    return bits == Long.SIZE
        ? decoder.wide(register, PtxType.F64)
        : decoder.word(register, PtxType.B32);
  }

  /** Puts each element in the low bits at its position. The bits above it mean nothing. */
  void unpack(Registers registers, long[] matrix) {
    for (int element = 0; element < layout.elements(); element++) {
      if (bits == Long.SIZE) {
        long[] row = registers.wide(rows[element]);
        for (int lane = 0; lane < Lanes.COUNT; lane++) {
          matrix[layout.position(lane, element)] = row[lane];
        }
      } else {
        int[] row = registers.word(rows[element * bits / Integer.SIZE]);
        int shift = element * bits % Integer.SIZE;
        for (int lane = 0; lane < Lanes.COUNT; lane++) {
          matrix[layout.position(lane, element)] = Integer.toUnsignedLong(row[lane] >>> shift);
        }
      }
    }
  }

  /** Fills the registers from the low bits at each position. */
  void pack(long[] matrix, Registers registers, int lanes) {
    for (int register = 0; register < rows.length; register++) {
      if (bits == Long.SIZE) {
        long[] row = registers.wideTarget(rows[register], lanes);
        for (int lane = 0; lane < Lanes.COUNT; lane++) {
          row[lane] = matrix[layout.position(lane, register)];
        }
        registers.commitWide(rows[register], lanes);
      } else {
        int first = register * (Integer.SIZE / bits) % layout.elements();
        packWord(matrix, first, registers.wordTarget(rows[register], lanes));
        registers.commitWord(rows[register], lanes);
      }
    }
  }

  private void packWord(long[] matrix, int firstElement, int[] row) {
    for (int shift = 0, element = firstElement; shift < Integer.SIZE; shift += bits, element++) {
      int below = (1 << shift) - 1;
      for (int lane = 0; lane < Lanes.COUNT; lane++) {
        row[lane] = (row[lane] & below) | ((int) matrix[layout.position(lane, element)] << shift);
      }
    }
  }
}
