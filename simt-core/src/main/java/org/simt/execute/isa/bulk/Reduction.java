package org.simt.execute.isa.bulk;

import org.jspecify.annotations.Nullable;
import org.simt.execute.isa.Decoder;
import org.simt.execute.isa.PtxType;
import org.simt.execute.isa.arithmetic.F32;
import org.simt.execute.isa.arithmetic.F64;
import org.simt.execute.isa.memory.AtomicFunctions;
import org.simt.execute.tensormap.Element;
import org.simt.execute.warp.AtomicFunction;

/**
 * What a reducing copy does to each value. Unlike an atomic, it keeps the subnormals of an f32 sum,
 * unless its tensor map's type flushes them.
 *
 * @param bytes of a value, where two halves count as one
 */
record Reduction(AtomicFunction function, int bytes, boolean floating) {
  static final String[] OPERATORS = {"add", "min", "max", "inc", "dec", "and", "or", "xor"};

  /** The operator on a type, or null if the hardware has no such reduction. */
  static @Nullable Reduction of(String operator, Element element) {
    boolean orders = operator.equals("min") || operator.equals("max");
    boolean counts = operator.equals("inc") || operator.equals("dec");
    boolean adds = operator.equals("add");
    PtxType type =
        switch (element) {
          case U8, U16 -> null;
          case U32 -> PtxType.U32;
          case S32 -> counts ? null : PtxType.S32;
          case U64 -> counts ? null : PtxType.U64;
          case S64 -> orders ? PtxType.S64 : null;
          case F16 -> adds || orders ? PtxType.F16 : null;
          case BF16 -> adds || orders ? PtxType.BF16 : null;
          case F32, F32_FTZ, TF32, TF32_FTZ -> adds ? PtxType.F32 : null;
          case F64 -> adds ? PtxType.F64 : null;
        };
    AtomicFunctions functions = type == null ? null : AtomicFunctions.of(operator, type);
    if (functions == null) {
      return null;
    }
    boolean flushes = element == Element.F32_FTZ || element == Element.TF32_FTZ;
    return new Reduction(
        flushes ? functions.global() : functions.shared(),
        Math.max(element.bytes(), Integer.BYTES),
        element.isFloat());
  }

  /** Takes the operator and the type of a copy that has no tensor map. */
  static Reduction decode(Decoder decoder) {
    String operator = decoder.require(OPERATORS);
    decoder.take("noftz");
    PtxType type = decoder.type();
    String name = type.name().replaceFirst("^B(?=\\d)", "U");
    for (Element element : Element.values()) {
      Reduction reduction = element.name().equals(name) ? of(operator, element) : null;
      if (reduction != null) {
        return reduction;
      }
    }
    throw decoder.refuse("there is no bulk ." + operator + " of type ." + type);
  }
}
