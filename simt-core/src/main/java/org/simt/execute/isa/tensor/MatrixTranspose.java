package org.simt.execute.isa.tensor;

import org.simt.execute.isa.Decoder;
import org.simt.execute.isa.Operation;
import org.simt.execute.isa.PtxType;
import org.simt.execute.warp.Lanes;
import org.simt.execute.warp.Registers;
import org.simt.execute.warp.Warp;

/** {@code movmatrix}: transposes the 8 by 8 matrix of halves that one register holds. */
public final class MatrixTranspose extends Operation {
  private final int result;
  private final int source;

  private MatrixTranspose(int result, int source) {
    this.result = result;
    this.source = source;
  }

  public static Operation decode(Decoder decoder) {
    decoder.require("m8n8");
    decoder.require("trans");
    decoder.type(PtxType.B16);
    decoder.expectOperands(2);
    return new MatrixTranspose(
        decoder.wordResult(decoder.operand(0)), decoder.word(1, PtxType.B32));
  }

  /** Fills and returns {@code to}. Lane {@code 4 * r + p} holds columns 2p and 2p + 1 of row r. */
  static int[] transpose(int[] from, int[] to) {
    for (int lane = 0; lane < Lanes.COUNT; lane++) {
      int row = lane / 4;
      int holder = lane % 4 * 8 + row / 2;
      int shift = row % 2 * Short.SIZE;
      to[lane] = ((from[holder] >>> shift) & 0xffff) | (from[holder + 4] >>> shift << Short.SIZE);
    }
    return to;
  }

  @Override
  public void execute(Warp warp, int lanes) {
    Registers registers = warp.registers();
    registers.setWord(
        result, transpose(registers.word(source), warp.processor().scratch(1)[0]), lanes);
  }
}
