package org.simt.execute.isa.scalar;

import static org.simt.execute.warp.Lanes.COUNT;

import org.simt.execute.isa.Opcode;
import org.simt.execute.isa.arithmetic.F64;
import org.simt.execute.isa.arithmetic.Rounding;

/** The lane loops of double-precision arithmetic, and the formulas of its directed roundings. */
final class DoubleLoops {
  private static final long ONE = Double.doubleToRawLongBits(1);

  private DoubleLoops() {}

  static WideOperation.Loop nearest(Opcode opcode) {
    return switch (opcode) {
      case ADD ->
          (d, a, b, c) -> {
            for (int i = 0; i < COUNT; i++) d[i] = F64.add(a[i], b[i]);
          };
      case SUB ->
          (d, a, b, c) -> {
            for (int i = 0; i < COUNT; i++) d[i] = F64.subtract(a[i], b[i]);
          };
      case MUL ->
          (d, a, b, c) -> {
            for (int i = 0; i < COUNT; i++) d[i] = F64.multiply(a[i], b[i]);
          };
      case DIV ->
          (d, a, b, c) -> {
            for (int i = 0; i < COUNT; i++) d[i] = F64.divide(a[i], b[i]);
          };
      case RCP ->
          (d, a, b, c) -> {
            for (int i = 0; i < COUNT; i++) d[i] = F64.divide(ONE, a[i]);
          };
      case SQRT ->
          (d, a, b, c) -> {
            for (int i = 0; i < COUNT; i++) d[i] = F64.sqrt(a[i]);
          };
      case FMA ->
          (d, a, b, c) -> {
            for (int i = 0; i < COUNT; i++) d[i] = F64.fma(a[i], b[i], c[i]);
          };
      default -> throw opcode.unexpected();
    };
  }

  static LaneOperation.Formula directed(Opcode opcode, Rounding rounding) {
    return switch (opcode) {
      case ADD -> (a, b, c) -> F64.add(a, b, rounding);
      case SUB -> (a, b, c) -> F64.subtract(a, b, rounding);
      case MUL -> (a, b, c) -> F64.multiply(a, b, rounding);
      case DIV -> (a, b, c) -> F64.divide(a, b, rounding);
      case RCP -> (a, b, c) -> F64.divide(ONE, a, rounding);
      case SQRT -> (a, b, c) -> F64.sqrt(a, rounding);
      case FMA -> (a, b, c) -> F64.fma(a, b, c, rounding);
      default -> throw opcode.unexpected();
    };
  }
}
