package org.simt.execute.isa.bulk;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.simt.execute.isa.Decoder;
import org.simt.execute.isa.Operand;
import org.simt.execute.isa.PtxType;
import org.simt.execute.isa.memory.AddressOperand;
import org.simt.execute.tensormap.Element;
import org.simt.execute.tensormap.Flaws;
import org.simt.execute.tensormap.TensorMap;
import org.simt.execute.warp.BulkCopy;
import org.simt.execute.warp.BulkCopy.Route;
import org.simt.execute.warp.Registers;
import org.simt.execute.warp.Space;
import org.simt.execute.warp.Warp;

/** A bulk copy of a box of a tensor, or of a column of its pixels. */
final class TensorCopy extends CopyOperation {
  private static final int BOX_ALIGNMENT = 128;

  private final int rank;
  private final boolean im2col;
  private final AddressOperand map;
  private final int[] coordinates;
  private final int[] offsets;
  private final @Nullable String operator;

  /** By {@link Element}, since it is the map that has the type. */
  private final @Nullable Reduction[] reductions = new Reduction[Element.values().length];

  TensorCopy(Decoder decoder) {
    super(decoder, 2);
    if (route == Route.SEND) {
      throw decoder.refuse("one end of a tensor copy must be .global");
    }
    rank = decoder.require("1d", "2d", "3d", "4d", "5d").charAt(0) - '0';
    im2col =
        !decoder.take("tile") && decoder.take(route == Route.STORE ? "im2col_no_offs" : "im2col");
    if (im2col && rank < 3) {
      throw decoder.refuse("im2col needs at least three dimensions");
    }
    List<Operand> place = decoder.elements(decoder.operand(farPosition()));
    if (place.size() != 2 || !(place.get(1) instanceof Operand.Vector)) {
      throw decoder.refuse("operand " + (farPosition() + 1) + " must be [map, {coordinates}]");
    }
    map = new AddressOperand(decoder.wide(place.get(0), PtxType.U64), true, 0, false);
    coordinates = words(decoder, place.get(1), rank, PtxType.S32, "coordinates");
    offsets =
        im2col && route != Route.STORE
            ? words(
                decoder,
                decoder.operand(route == Route.LOAD ? 3 : 1),
                rank - 2,
                PtxType.U16,
                "offsets")
            : new int[0];
    operator = takeReduce(decoder) ? decoder.require(Reduction.OPERATORS) : null;
    for (Element element : Element.values()) {
      reductions[element.ordinal()] = operator == null ? null : Reduction.of(operator, element);
    }
  }

  private static int[] words(
      Decoder decoder, Operand vector, int count, PtxType type, String name) {
    List<Operand> elements = decoder.elements(vector);
    if (elements.size() != count) {
      throw decoder.refuse("it takes " + count + " " + name + ", not " + elements.size());
    }
    return elements.stream().mapToInt(element -> decoder.word(element, type)).toArray();
  }

  @Override
  void cut(Warp warp, BulkCopy copy, int sharedOffset) {
    Registers registers = warp.registers();
    fetchMap(warp, copy);
    for (int i = 0; i < rank; i++) {
      copy.coordinates[i] = registers.word(coordinates[i])[copy.lane];
    }
    for (int i = 0; i < copy.offsets.length; i++) {
      copy.offsets[i] = i < offsets.length ? registers.word(offsets[i])[copy.lane] : 0;
    }
    String objection = Boxes.objection(copy);
    if (objection != null) {
      throw illegal(warp, copy, objection);
    }
    if (route != Route.PREFETCH) {
      requireShared(warp, copy, "a box", sharedOffset, Boxes.sharedBytes(copy.map), BOX_ALIGNMENT);
    }
    Boxes.cut(copy, sharedOffset);
  }

  private void fetchMap(Warp warp, BulkCopy copy) {
    copy.mapAddress = map.of(warp.registers(), copy.lane);
    Space space = Space.of(copy.mapAddress);
    if (space == Space.LOCAL || space == Space.SHARED) {
      throw illegal(
          warp,
          copy,
          "uses a tensor map in %s memory; pass it as a const __grid_constant__ parameter, or keep it in constant or global memory"
              .formatted(space == Space.LOCAL ? "local" : "shared"));
    }
    if (copy.mapAddress % TensorMap.ALIGNMENT != 0) {
      String what = "uses a tensor map at address 0x%x; align it to 64 bytes";
      throw misaligned(warp, copy, what.formatted(copy.mapAddress));
    }
    MapWords.read(warp, copy.lane, map, null, copy.map);
    String flaw = Flaws.of(copy.map);
    if (flaw != null) {
      throw illegal(warp, copy, "uses a malformed tensor map: " + flaw);
    }
    if (copy.map.rank() != rank) {
      String what = "makes a .%dd copy through a tensor map of rank %d; the two must agree";
      throw illegal(warp, copy, what.formatted(rank, copy.map.rank()));
    }
    if (copy.map.isIm2col() != im2col) {
      throw illegal(
          warp,
          copy,
          im2col
              ? "makes an im2col copy through a tiled tensor map; encode the map for im2col"
              : "makes a tiled copy through an im2col tensor map; encode the map as tiled");
    }
  }

  @Override
  boolean sameFarEnd(Registers registers, int lane, int other) {
    return map.of(registers, lane) == map.of(registers, other)
        && agree(registers, coordinates, lane, other)
        && agree(registers, offsets, lane, other);
  }

  private static boolean agree(Registers registers, int[] rows, int lane, int other) {
    for (int row : rows) {
      if (registers.word(row)[lane] != registers.word(row)[other]) {
        return false;
      }
    }
    return true;
  }

  @Override
  @Nullable Reduction reduction(Warp warp, BulkCopy copy) {
    Reduction reduction = reductions[copy.map.element().ordinal()];
    if (operator != null && reduction == null) {
      String what = "reduces a tensor of %s with .%s, which that type does not have";
      throw illegal(warp, copy, what.formatted(copy.map.element(), operator));
    }
    return reduction;
  }
}
