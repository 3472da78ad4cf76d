package org.simt.execute.isa.tensor;

import java.util.Arrays;
import java.util.List;
import org.simt.execute.isa.Decoder;
import org.simt.execute.isa.Opcode;
import org.simt.execute.isa.Operand;
import org.simt.execute.isa.Operation;
import org.simt.execute.isa.PtxType;
import org.simt.execute.isa.SpaceName;
import org.simt.execute.isa.memory.AccessSite;
import org.simt.execute.isa.memory.AddressOperand;
import org.simt.execute.warp.Lanes;
import org.simt.execute.warp.MemoryAccess;
import org.simt.execute.warp.MemoryView;
import org.simt.execute.warp.Registers;
import org.simt.execute.warp.Space;
import org.simt.execute.warp.Warp;
import org.simt.source.java.ssa.Kind;

/**
 * {@code ldmatrix} and {@code stmatrix}: up to four 8 by 8 matrices of halves, one a register. Lane
 * {@code 8 * i + r} gives the address of row r of matrix i; in a register, four lanes share a row.
 */
public final class MatrixTransfer extends Operation {
  private static final int ROWS = 8;
  static final int ROW_WORDS = 4;

  private final boolean loads;
  private final boolean transposes;
  private final int[] matrices;
  private final AccessSite site;
  private final AddressOperand address;

  public MatrixTransfer(Decoder decoder) {
    loads = decoder.is(Opcode.LDMATRIX);
    decoder.require("m8n8");
    decoder.type(PtxType.B16);
    matrices = new int[decoder.require("x1", "x2", "x4").charAt(1) - '0'];
    transposes = decoder.take("trans");
    Space space = decoder.space(SpaceName.SHARED, SpaceName.SHARED_CTA);
    site =
        AccessSite.weak(
            loads ? MemoryAccess.Kind.LOAD : MemoryAccess.Kind.STORE,
            space,
            ROW_WORDS * Integer.BYTES);
    decoder.expectOperands(2);
    address = AddressOperand.decode(decoder, loads ? 1 : 0);
    List<Operand> registers = decoder.elements(decoder.operand(loads ? 0 : 1));
    if (registers.size() != matrices.length) {
      throw decoder.refuse("it moves " + matrices.length + " registers, not " + registers.size());
    }
    Arrays.setAll(
        matrices,
        i ->
            loads
                ? decoder.wordResult(registers.get(i))
                : decoder.word(registers.get(i), PtxType.B32));
  }

  @Override
  public Kind kind() {
    return Kind.ORDERED;
  }

  @Override
  public void execute(Warp warp, int lanes) {
    int addressing = lanes & Lanes.lowest(ROWS * matrices.length);
    if (addressing == 0) {
      return;
    }
    MemoryView view = warp.memory();
    MemoryAccess access = address.describe(warp, site, addressing);
    if (view.admit(warp, access)) {
      if (loads) {
        load(warp, access, lanes);
      } else {
        store(warp, view, access);
      }
      view.report(warp, access);
    }
  }

  private void load(Warp warp, MemoryAccess access, int lanes) {
    Registers registers = warp.registers();
    int[][] scratch = warp.processor().scratch(ROW_WORDS);
    readRows(warp, access, scratch);
    for (int matrix = 0; matrix < matrices.length; matrix++) {
      spread(scratch, matrix, transposes, registers.wordTarget(matrices[matrix], lanes));
      registers.commitWord(matrices[matrix], lanes);
    }
  }

  /** Reads the 16 bytes that each lane names, into the last four of these rows. */
  static void readRows(Warp warp, MemoryAccess access, int[][] scratch) {
    for (int word = 0; word < ROW_WORDS; word++) {
      warp.memory().read(warp, access, word, scratch[scratch.length - ROW_WORDS + word]);
    }
  }

  /** Spreads one of the matrices that {@link #readRows} read over the lanes of a register. */
  static void spread(int[][] scratch, int matrix, boolean transposes, int[] register) {
    for (int word = 0; word < ROW_WORDS; word++) {
      int[] words = scratch[scratch.length - ROW_WORDS + word];
      if (transposes) {
        for (int pair = 0; pair < ROWS / 2; pair++) {
          int upper = words[ROWS * matrix + 2 * pair];
          int lower = words[ROWS * matrix + 2 * pair + 1];
          register[2 * ROW_WORDS * word + pair] = (upper & 0xffff) | lower << Short.SIZE;
          register[2 * ROW_WORDS * word + ROW_WORDS + pair] =
              upper >>> Short.SIZE | (lower & ~0xffff);
        }
      } else {
        for (int row = 0; row < ROWS; row++) {
          register[ROW_WORDS * row + word] = words[ROWS * matrix + row];
        }
      }
    }
  }

  private void store(Warp warp, MemoryView view, MemoryAccess access) {
    int[] spare = warp.processor().scratch(1)[0];
    for (int matrix = 0; matrix < matrices.length; matrix++) {
      int[] register = warp.registers().word(matrices[matrix]);
      int[] rows = transposes ? MatrixTranspose.transpose(register, spare) : register;
      System.arraycopy(rows, 0, view.packed(), matrix * Lanes.COUNT, Lanes.COUNT);
    }
    view.write(warp, access, view.packed());
  }
}
