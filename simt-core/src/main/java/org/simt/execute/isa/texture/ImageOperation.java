package org.simt.execute.isa.texture;

import java.util.List;
import org.simt.diagnostic.Finding;
import org.simt.execute.isa.Decoder;
import org.simt.execute.isa.Operand;
import org.simt.execute.isa.Operation;
import org.simt.execute.isa.PtxType;
import org.simt.execute.texture.Image;
import org.simt.execute.texture.Texture;
import org.simt.execute.texture.TextureTable;
import org.simt.execute.warp.Lanes;
import org.simt.execute.warp.Warp;

/**
 * An instruction on the texture or surface that a handle names. The machine takes the handle from a
 * uniform register, so lanes with different ones take turns.
 *
 * <p>Its place, {@code [handle, {x, y}]}, arrives as one vector of the handle and the coordinates.
 */
abstract class ImageOperation extends Operation {
  /** Stands for an operand that the instruction lacks. */
  static final int ABSENT = Integer.MIN_VALUE;

  private final int handle;

  ImageOperation(Decoder decoder, int position) {
    handle = decoder.wide(decoder.elements(decoder.operand(position)).get(0), PtxType.U64);
  }

  @Override
  public final void execute(Warp warp, int lanes) {
    long[] handles = warp.registers().wide(handle);
    for (int rest = lanes; rest != 0; ) {
      long first = handles[Lanes.first(rest)];
      int alike = 0;
      for (int lane = 0; lane < Lanes.COUNT; lane++) {
        alike |= handles[lane] == first ? 1 << lane : 0;
      }
      warp.processor().timing().namedImage(first);
      execute(warp, alike & rest, first);
      rest &= ~alike;
    }
  }

  /** Executes in lanes that have one handle. */
  abstract void execute(Warp warp, int lanes, long handle);

  @Override
  public final Kind kind() {
    return Kind.ORDERED;
  }

  /** The word operands of a place's layer, x, y and z. PTX may pad them with more. */
  static int[] coordinates(Decoder decoder, int position, ImageShape shape, PtxType type) {
    List<Operand> place = decoder.elements(decoder.operand(position));
    int first = shape.layered ? 2 : 1;
    int given = place.size() - 1;
    if (given < first - 1 + shape.dimensions || Integer.bitCount(given) != 1 || given > 4) {
      int wanted = Integer.highestOneBit(2 * (first - 1 + shape.dimensions) - 1);
      throw decoder.refuse(shape + " takes a vector of " + wanted + " coordinates, not " + given);
    }
    int[] operands = {ABSENT, ABSENT, ABSENT, ABSENT};
    if (shape.layered) {
      operands[0] = decoder.word(place.get(1), PtxType.U32);
    }
    for (int i = 0; i < shape.dimensions; i++) {
      operands[1 + i] = decoder.word(place.get(first + i), type);
    }
    return operands;
  }

  /** Faults lanes whose handle is not one of a {@code wanted}: a texture, or a surface. */
  static void faultHandle(Warp warp, int lanes, long handle, String wanted) {
    TextureTable table = warp.memory().textures();
    Texture texture = table.texture(handle);
    Image surface = table.surface(handle);
    String what;
    if (!table.wasGiven(handle)) {
      what = "uses 0x%x as a %s, which is no handle of this GPU".formatted(handle, wanted);
    } else if (texture != null) {
      what = "uses the texture of %s as a surface".formatted(texture.image().name());
    } else if (surface != null) {
      what = "uses the surface of %s as a texture".formatted(surface.name());
    } else {
      what = "uses a %s that has been destroyed (handle 0x%x)".formatted(wanted, handle);
    }
    fault(warp, lanes, what + "; pass the kernel a live " + wanted + " object");
  }

  static void fault(Warp warp, int lanes, String what) {
    for (int rest = lanes; rest != 0; rest &= rest - 1) {
      warp.fault(Finding.Kind.OUT_OF_BOUNDS, Lanes.first(rest), what);
    }
  }
}
