package org.simt.execute.isa.bulk;

import java.util.Arrays;
import org.simt.execute.isa.Decoder;
import org.simt.execute.isa.Operation;
import org.simt.execute.isa.PtxType;
import org.simt.execute.isa.SpaceName;
import org.simt.execute.isa.memory.AccessSite;
import org.simt.execute.isa.memory.AddressOperand;
import org.simt.execute.tensormap.Element;
import org.simt.execute.tensormap.TensorMap;
import org.simt.execute.warp.Lanes;
import org.simt.execute.warp.MemoryAccess;
import org.simt.execute.warp.MemoryView;
import org.simt.execute.warp.Registers;
import org.simt.execute.warp.Space;
import org.simt.execute.warp.Warp;
import org.simt.source.java.ssa.Kind;

/** {@code tensormap.replace}: an ordinary load and store of the words that hold one field. */
public final class MapEdit extends Operation {
  private interface Field {
    void set(TensorMap map, long value);
  }

  private final AddressOperand address;
  private final AccessSite store;
  private final Field field;
  private final boolean isWide;
  private final int value;

  /** One bit for each word of a map that has a part of the field. */
  private final int fieldWords;

  public MapEdit(Decoder decoder) {
    decoder.require("tile");
    decoder.require("b1024");
    Space space = decoder.space(SpaceName.GLOBAL, SpaceName.SHARED_CTA);
    String name =
        decoder.require(
            "global_address",
            "rank",
            "box_dim",
            "global_dim",
            "global_stride",
            "element_stride",
            "elemtype",
            "interleave_layout",
            "swizzle_mode",
            "fill_mode");
    isWide = name.equals("global_address") || name.equals("global_stride");
    PtxType type = decoder.type(isWide ? PtxType.B64 : PtxType.B32);
    int last = decoder.operandCount() - 1;
    int dimension = last == 2 ? (int) decoder.literal(decoder.operand(1)) % TensorMap.MAX_RANK : 0;
    address = AddressOperand.decode(decoder, 0);
    store = AccessSite.weak(MemoryAccess.Kind.STORE, space, Integer.BYTES);
    value = isWide ? decoder.wide(last, type) : decoder.word(last, type);
    field = field(name, Math.abs(dimension));
    fieldWords = wordsOf(field);
  }

  private static Field field(String name, int dimension) {
    Element[] elements = Element.values();
    return switch (name) {
      case "global_address" -> TensorMap::setAddress;
      case "rank" -> (map, value) -> map.setRank((int) value + 1);
      case "box_dim" -> (map, value) -> map.setBox(dimension, (int) value);
      case "global_dim" -> (map, value) -> map.setSize(dimension, value);
      case "global_stride" -> (map, value) -> map.setStrideBytes(dimension + 1, value);
      case "element_stride" -> (map, value) -> map.setElementStride(dimension, (int) value);
      case "elemtype" -> (map, value) -> map.setElement(elements[(int) value]);
      case "interleave_layout" ->
          (map, value) -> map.setInterleaveBytes(value == 0 ? 0 : 8 << value);
      case "swizzle_mode" -> (map, value) -> map.setSwizzleBytes(value == 0 ? 0 : 16 << value);
      default -> (map, value) -> map.setFillsWithNan(value != 0);
    };
  }

  /** Whatever a field is set to, that changes its words in a map of zeros or in one of ones. */
  private static int wordsOf(Field field) {
    int words = 0;
    for (int background : new int[] {0, -1}) {
      TensorMap map = new TensorMap();
      Arrays.fill(map.words(), background);
      field.set(map, 0);
      for (int i = 0; i < MapWords.USED; i++) {
        words |= map.words()[i] != background ? 1 << i : 0;
      }
    }
    return words;
  }

  @Override
  public void execute(Warp warp, int lanes) {
    MemoryView view = warp.memory();
    Registers registers = warp.registers();
    TensorMap map = warp.processor().bulkCopy().map;
    for (int rest = lanes; rest != 0; rest &= rest - 1) {
      int lane = Lanes.first(rest);
      MapWords.read(warp, lane, address, store.space(), map);
      field.set(map, isWide ? registers.wide(value)[lane] : registers.word(value)[lane]);
      for (int words = fieldWords; words != 0; words &= words - 1) {
        int word = Integer.numberOfTrailingZeros(words);
        MemoryAccess access = address.describe(warp, store, word * Integer.BYTES, 1 << lane);
        if (view.admit(warp, access)) {
          view.packed()[lane] = map.words()[word];
          view.write(warp, access, view.packed());
          view.report(warp, access);
        }
      }
    }
  }

  @Override
  public MemoryAccess.Kind accessKind() {
    return MemoryAccess.Kind.STORE;
  }

  @Override
  public Kind kind() {
    return Kind.ORDERED;
  }
}
