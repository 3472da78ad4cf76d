package org.simt.execute.isa.scalar;

import static org.simt.execute.warp.Lanes.COUNT;

import org.simt.execute.isa.arithmetic.F64;
import org.simt.execute.isa.arithmetic.Rounding;

/** The lane loops of double-precision arithmetic, and the formulas of its directed roundings. */
final class DoubleLoops {
  private static final long ONE = Double.doubleToRawLongBits(1);

  private DoubleLoops() {}

  static WideOperation.Loop nearest(String name) {
    return switch (name) {
      case "add" ->
          (d, a, b, c) -> {
            for (int i = 0; i < COUNT; i++) d[i] = F64.add(a[i], b[i]);
          };
      case "sub" ->
          (d, a, b, c) -> {
            for (int i = 0; i < COUNT; i++) d[i] = F64.subtract(a[i], b[i]);
          };
      case "mul" ->
          (d, a, b, c) -> {
            for (int i = 0; i < COUNT; i++) d[i] = F64.multiply(a[i], b[i]);
          };
      case "div" ->
          (d, a, b, c) -> {
            for (int i = 0; i < COUNT; i++) d[i] = F64.divide(a[i], b[i]);
          };
      case "rcp" ->
          (d, a, b, c) -> {
            for (int i = 0; i < COUNT; i++) d[i] = F64.divide(ONE, a[i]);
          };
      case "sqrt" ->
          (d, a, b, c) -> {
            for (int i = 0; i < COUNT; i++) d[i] = F64.sqrt(a[i]);
          };
      default ->
          (d, a, b, c) -> {
            for (int i = 0; i < COUNT; i++) d[i] = F64.fma(a[i], b[i], c[i]);
          };
    };
  }

  static LaneOperation.Formula directed(String name, Rounding rounding) {
    return switch (name) {
      case "add" -> (a, b, c) -> F64.add(a, b, rounding);
      case "sub" -> (a, b, c) -> F64.subtract(a, b, rounding);
      case "mul" -> (a, b, c) -> F64.multiply(a, b, rounding);
      case "div" -> (a, b, c) -> F64.divide(a, b, rounding);
      case "rcp" -> (a, b, c) -> F64.divide(ONE, a, rounding);
      case "sqrt" -> (a, b, c) -> F64.sqrt(a, rounding);
      default -> (a, b, c) -> F64.fma(a, b, c, rounding);
    };
  }
}
