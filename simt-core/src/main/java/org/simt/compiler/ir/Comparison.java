package org.simt.compiler.ir;

import org.jspecify.annotations.Nullable;
import org.simt.execute.isa.Opcode;

/** The relation that an integer {@code setp} tests. Its type says whether the order is signed. */
public enum Comparison {
  EQ,
  NE,
  LT,
  LE,
  GT,
  GE;

  /** The relation of a {@code setp} of integers; null for any other node. */
  public static @Nullable Comparison of(Node node) {
    if (!node.is(Opcode.SETP) || node.type().isFloat()) {
      return null;
    }
    return switch (node.form().modifiers().get(0)) {
      case "eq" -> EQ;
      case "ne" -> NE;
      case "lt" -> LT;
      case "le" -> LE;
      case "gt" -> GT;
      case "ge" -> GE;
      default -> null;
    };
  }

  /** Whether it holds of two values, given the sign of their difference. */
  public boolean holds(int order) {
    return switch (this) {
      case EQ -> order == 0;
      case NE -> order != 0;
      case LT -> order < 0;
      case LE -> order <= 0;
      case GT -> order > 0;
      case GE -> order >= 0;
    };
  }

  /** The relation that holds exactly when this one does not. */
  public Comparison negated() {
    return switch (this) {
      case EQ -> NE;
      case NE -> EQ;
      case LT -> GE;
      case LE -> GT;
      case GT -> LE;
      case GE -> LT;
    };
  }

  /** The same relation, with its sides exchanged. */
  public Comparison swapped() {
    return switch (this) {
      case EQ, NE -> this;
      case LT -> GT;
      case LE -> GE;
      case GT -> LT;
      case GE -> LE;
    };
  }
}
