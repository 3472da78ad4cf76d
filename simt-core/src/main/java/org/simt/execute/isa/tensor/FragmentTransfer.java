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

  /** What is moved at a time: a word, or an element if a word in memory crosses lines. */
  private final int partBits;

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
    partBits = natural ? Integer.SIZE : Math.min(bits, Integer.SIZE);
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
    Workspace workspace = Workspace.get();
    int[] matrix = workspace.a;
    // Every lane must give the same address and stride.
    long base = address.of(registers, Lanes.first(lanes));
    long strideElements = registers.word(stride)[Lanes.first(lanes)];
    if (!loads) {
      fragment.unpack(registers, matrix);
    }
    for (int[] starts : pieces.starts()) {
      locate(starts, strideElements, workspace.addresses);
      MemoryAccess access =
          site.describe(warp, workspace.addresses, base, Lanes.lowest(starts.length));
      if (view.admit(warp, access)) {
        if (loads) {
          read(warp, view, access, starts, matrix);
        } else {
          write(warp, view, access, starts, matrix);
        }
        view.report(warp, access);
      }
    }
    if (loads) {
      fragment.pack(matrix, registers, lanes);
    }
  }

  private void locate(int[] starts, long strideElements, long[] offsets) {
    int lineShift = Integer.numberOfTrailingZeros(lineLength);
    for (int lane = 0; lane < starts.length; lane++) {
      int line = starts[lane] >> lineShift;
      int place = starts[lane] & (lineLength - 1);
      long element = natural ? line * strideElements + place : place * strideElements + line;
      offsets[lane] = element * bits / Byte.SIZE;
    }
  }

  private void read(Warp warp, MemoryView view, MemoryAccess access, int[] starts, int[] matrix) {
    int[] row = warp.processor().scratch(1)[0];
    for (int bit = 0; bit < pieces.bytes() * Byte.SIZE; bit += partBits) {
      if (bit % Integer.SIZE == 0) {
        view.read(warp, access, bit / Integer.SIZE, row);
      }
      int further = distance(bit);
      for (int lane = 0; lane < starts.length; lane++) {
        Workspace.setElement(matrix, part(starts[lane]) + further, partBits, row[lane] >>> bit);
      }
    }
  }

  private void write(Warp warp, MemoryView view, MemoryAccess access, int[] starts, int[] matrix) {
    int[] packed = view.packed();
    for (int bit = 0; bit < pieces.bytes() * Byte.SIZE; bit += partBits) {
      int further = distance(bit);
      int shift = bit % Integer.SIZE;
      for (int lane = 0; lane < starts.length; lane++) {
        int word = lane * access.words() + bit / Integer.SIZE;
        int value = Workspace.element(matrix, part(starts[lane]) + further, partBits);
        packed[word] = (packed[word] & ((1 << shift) - 1)) | (value << shift);
      }
    }
    view.write(warp, access, packed);
  }

  /** The first part of the element at a position. */
  private int part(int position) {
    return position * bits >> Integer.numberOfTrailingZeros(partBits);
  }

  /** How many parts from a piece's start is the one that holds a bit of it. */
  private int distance(int bit) {
    return (natural ? bit : bit / bits * lineLength * bits + bit % bits) / partBits;
  }
}
