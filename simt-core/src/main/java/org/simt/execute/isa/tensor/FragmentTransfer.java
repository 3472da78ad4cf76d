package org.simt.execute.isa.tensor;

import org.simt.execute.isa.Decoder;
import org.simt.execute.isa.Opcode;
import org.simt.execute.isa.Operand;
import org.simt.execute.isa.Operation;
import org.simt.execute.isa.PtxType;
import org.simt.execute.isa.Shape;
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

/** {@code wmma.load} and {@code wmma.store}: a fragment to or from a strided matrix in memory. */
public final class FragmentTransfer extends Operation {
  private final boolean loads;
  private final int bits;
  private final boolean natural;
  private final int lineLength;
  private final Fragment fragment;
  private final Pieces pieces;
  private final AccessSite site;
  private final AddressOperand address;
  private final int stride;

  public FragmentTransfer(Decoder decoder) {
    loads = decoder.is(Opcode.WMMA_LOAD);
    String name = loads ? decoder.require("a", "b", "c") : decoder.require("d");
    WmmaMatrix matrix =
        name.equals("a") ? WmmaMatrix.A : name.equals("b") ? WmmaMatrix.B : WmmaMatrix.C;
    Shape shape = Shapes.take(decoder);
    natural = decoder.require("row", "col").equals("row") == matrix.linesAreRows(shape);
    Space space = decoder.space(SpaceName.GLOBAL, SpaceName.SHARED, SpaceName.SHARED_CTA);
    PtxType type = decoder.type();
    bits = type.bits();
    boolean isFactor = matrix != WmmaMatrix.C;
    if (!(isFactor ? Shapes.suitsWmma(shape, type) : Shapes.suitsWmmaSums(shape, type))
        || (bits < Byte.SIZE && !natural)) {
      throw decoder.refuse("matrix " + name + " cannot have this shape, layout and type together");
    }
    Layout layout = matrix.layout(shape, type);
    lineLength = layout.length();
    fragment = new Fragment(decoder, loads ? 0 : 1, type, layout, isFactor && type == PtxType.F16);
    pieces =
        Pieces.of(
            layout,
            type,
            isFactor ? Layout.runOf(type) : 2,
            natural,
            isFactor && space == Space.SHARED);
    site =
        AccessSite.weak(
            loads ? MemoryAccess.Kind.LOAD : MemoryAccess.Kind.STORE, space, pieces.bytes());
    address = AddressOperand.decode(decoder, loads ? 1 : 0);
    if (decoder.operandCount() == 2) {
      stride =
          decoder.word(
              Operand.Immediate.of(natural ? layout.length() : layout.lines()), PtxType.U32);
    } else {
      decoder.expectOperands(3);
      stride = decoder.word(2, PtxType.U32);
    }
  }

  @Override
  public Kind kind() {
    return Kind.ORDERED;
  }

  @Override
  public void execute(Warp warp, int lanes) {
    Registers registers = warp.registers();
    MemoryView view = warp.memory();
    long[] offsets = Workspace.get().addresses;
    int[][] words = warp.processor().scratch(Fragment.MOST_WORDS + MatrixTransfer.ROW_WORDS);
    // Every lane must give the same address and stride.
    long base = address.of(registers, Lanes.first(lanes));
    long strideElements = registers.word(stride)[Lanes.first(lanes)];
    if (!loads) {
      fragment.copyTo(words, registers);
    }
    for (int piece = 0; piece < pieces.starts().length; piece++) {
      int[] starts = pieces.starts()[piece];
      locate(starts, strideElements, offsets);
      MemoryAccess access = site.describe(warp, offsets, base, Lanes.lowest(starts.length));
      if (view.admit(warp, access)) {
        if (loads) {
          read(warp, access, piece, words);
        } else {
          write(warp, access, piece, words);
        }
        view.report(warp, access);
      }
    }
    if (loads) {
      fragment.copyFrom(words, registers, lanes);
    }
  }

  private void locate(int[] starts, long strideElements, long[] offsets) {
    int lineShift = Integer.numberOfTrailingZeros(lineLength);
    for (int lane = 0; lane < starts.length; lane++) {
      int line = starts[lane] >> lineShift;
      int place = starts[lane] & (lineLength - 1);
      long element = natural ? line * strideElements + place : place * strideElements + line;
      offsets[lane] = (element * bits) >> 3;
    }
  }

  private void read(Warp warp, MemoryAccess access, int piece, int[][] words) {
    MemoryView view = warp.memory();
    int[] row = words[Fragment.MOST_WORDS];
    switch (pieces.way()) {
      case TILES -> {
        MatrixTransfer.readRows(warp, access, words);
        int tiles = pieces.starts()[piece].length / Pieces.TILE_LINES;
        for (int tile = 0; tile < tiles; tile++) {
          MatrixTransfer.spread(words, tile, !natural, words[piece * tiles + tile]);
        }
      }
      case WORDS -> {
        for (int word = 0; word < access.words(); word++) {
          view.read(warp, access, word, words[piece * access.words() + word]);
        }
      }
      case TRANSPOSED_WORDS -> {
        view.read(warp, access, 0, row);
        MatrixTranspose.transpose(row, words[piece]);
      }
      case BYTES -> {
        view.read(warp, access, 0, row);
        int[] word = words[piece / Integer.BYTES];
        for (int lane = 0; lane < Lanes.COUNT; lane++) {
          word[lane] = word[lane] >>> Byte.SIZE | row[lane] << (Integer.SIZE - Byte.SIZE);
        }
      }
    }
  }

  /** Only sums are stored, and they never move as tiles or bytes. */
  private void write(Warp warp, MemoryAccess access, int piece, int[][] words) {
    int[] packed = warp.memory().packed();
    if (pieces.way() == Pieces.Way.TRANSPOSED_WORDS) {
      MatrixTranspose.transpose(words[piece], packed);
    } else {
      int count = access.words();
      for (int word = 0; word < count; word++) {
        int[] row = words[piece * count + word];
        for (int lane = 0; lane < Lanes.COUNT; lane++) {
          packed[lane * count + word] = row[lane];
        }
      }
    }
    warp.memory().write(warp, access, packed);
  }
}
