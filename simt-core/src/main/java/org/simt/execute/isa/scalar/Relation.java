package org.simt.execute.isa.scalar;

import org.simt.execute.isa.Decoder;
import org.simt.execute.isa.PtxType;

/**
 * A comparison operator, as the outcomes for which it is true. Two values are in exactly one of the
 * four: a NaN makes them unordered.
 */
record Relation(boolean less, boolean equal, boolean greater, boolean unordered) {
  /** Takes an operator that the type allows. */
  static Relation take(Decoder decoder, PtxType type) {
    if (type.isFloat()) {
      return named(
          decoder.require(
              "eq", "ne", "lt", "le", "gt", "ge", "equ", "neu", "ltu", "leu", "gtu", "geu", "num",
              "nan"));
    }
    if (type == PtxType.B16 || type == PtxType.B32 || type == PtxType.B64) {
      return named(decoder.require("eq", "ne"));
    }
    return named(
        type.isSigned()
            ? decoder.require("eq", "ne", "lt", "le", "gt", "ge")
            : decoder.require("eq", "ne", "lt", "le", "gt", "ge", "lo", "ls", "hi", "hs"));
  }

  private static Relation named(String name) {
    boolean unordered = name.endsWith("u");
    return switch (name.substring(0, 2)) {
      case "eq" -> new Relation(false, true, false, unordered);
      case "ne" -> new Relation(true, false, true, unordered);
      case "lt", "lo" -> new Relation(true, false, false, unordered);
      case "le", "ls" -> new Relation(true, true, false, unordered);
      case "gt", "hi" -> new Relation(false, false, true, unordered);
      case "ge", "hs" -> new Relation(false, true, true, unordered);
      case "nu" -> new Relation(true, true, true, false);
      default -> new Relation(false, false, false, true);
    };
  }

  /** The operator that is true exactly when this one is false. */
  Relation negated() {
    return new Relation(!less, !equal, !greater, !unordered);
  }

  /** The operator that gives the same answer with its operands exchanged. */
  Relation mirrored() {
    return new Relation(/* less= */ greater, equal, /* greater= */ less, unordered);
  }

  boolean holds(double a, double b) {
    return a < b ? less : a > b ? greater : a == b ? equal : unordered;
  }
}
