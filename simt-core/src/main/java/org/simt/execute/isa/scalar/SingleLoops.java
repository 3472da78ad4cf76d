package org.simt.execute.isa.scalar;

import static org.simt.execute.isa.arithmetic.F32.bits;
import static org.simt.execute.isa.arithmetic.F32.flushed;
import static org.simt.execute.isa.arithmetic.F32.flushedBits;
import static org.simt.execute.isa.arithmetic.F32.fmaFlushing;
import static org.simt.execute.isa.arithmetic.F32.value;
import static org.simt.execute.warp.Lanes.COUNT;

import org.jspecify.annotations.Nullable;

/** The lane loops of single-precision arithmetic rounded to nearest. */
final class SingleLoops {
  private static final int MINUS_ZERO = 0x80000000;

  private SingleLoops() {}

  static WordOperation.Loop nearest(String name) {
    return switch (name) {
      case "add" ->
          (d, a, b, c) -> {
            for (int i = 0; i < COUNT; i++) d[i] = bits(value(a[i]) + value(b[i]));
          };
      case "sub" ->
          (d, a, b, c) -> {
            for (int i = 0; i < COUNT; i++) d[i] = bits(value(a[i]) - value(b[i]));
          };
      case "mul" ->
          (d, a, b, c) -> {
            for (int i = 0; i < COUNT; i++) d[i] = bits(value(a[i]) * value(b[i]));
          };
      case "div" ->
          (d, a, b, c) -> {
            for (int i = 0; i < COUNT; i++) d[i] = bits(value(a[i]) / value(b[i]));
          };
      case "rcp" ->
          (d, a, b, c) -> {
            for (int i = 0; i < COUNT; i++) d[i] = bits(1 / value(a[i]));
          };
      case "sqrt" ->
          (d, a, b, c) -> {
            for (int i = 0; i < COUNT; i++) d[i] = bits((float) Math.sqrt(value(a[i])));
          };
      default ->
          (d, a, b, c) -> {
            for (int i = 0; i < COUNT; i++)
              d[i] = bits(Math.fma(value(a[i]), value(b[i]), value(c[i])));
          };
    };
  }

  /** The loop under {@code .ftz}, or null if the form is rare. */
  static WordOperation.@Nullable Loop flushing(String name) {
    return switch (name) {
      case "add" ->
          (d, a, b, c) -> {
            for (int i = 0; i < COUNT; i++) d[i] = flushedBits(flushed(a[i]) + flushed(b[i]));
          };
      case "sub" ->
          (d, a, b, c) -> {
            for (int i = 0; i < COUNT; i++) d[i] = flushedBits(flushed(a[i]) - flushed(b[i]));
          };
      case "mul" ->
          (d, a, b, c) -> {
            for (int i = 0; i < COUNT; i++) d[i] = fmaFlushing(a[i], b[i], MINUS_ZERO);
          };
      case "fma" ->
          (d, a, b, c) -> {
            for (int i = 0; i < COUNT; i++) d[i] = fmaFlushing(a[i], b[i], c[i]);
          };
      default -> null;
    };
  }
}
