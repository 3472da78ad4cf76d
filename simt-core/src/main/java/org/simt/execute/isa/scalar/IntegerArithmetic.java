package org.simt.execute.isa.scalar;

import static org.simt.execute.warp.Lanes.COUNT;

import org.jspecify.annotations.Nullable;
import org.simt.execute.isa.Decoder;
import org.simt.execute.isa.Operation;
import org.simt.execute.isa.PtxType;
import org.simt.execute.isa.arithmetic.IntegerFormat;

/** Integer {@code add sub neg abs min max div rem sad}. */
final class IntegerArithmetic {
  private IntegerArithmetic() {}

  static Operation decode(Decoder decoder) {
    String name = decoder.name();
    PtxType type = type(decoder);
    int sources = name.equals("sad") ? 3 : name.equals("abs") || name.equals("neg") ? 1 : 2;
    IntegerFormat format = Types.integerFormat(type);
    LaneOperation.Formula formula = clamping(decoder, type);
    if (formula != null) {
      return LaneOperation.of(decoder, type, sources, formula);
    }
    WordOperation.Loop words = format.bits() == 32 ? wordLoop(name, type.isSigned()) : null;
    if (words != null) {
      return WordOperation.of(decoder, type, sources, words);
    }
    WideOperation.Loop wides = format.bits() == 64 ? wideLoop(name) : null;
    if (wides != null) {
      return WideOperation.of(decoder, type, sources, wides);
    }
    return LaneOperation.of(decoder, type, sources, formula(name, format));
  }

  private static PtxType type(Decoder decoder) {
    return switch (decoder.name()) {
      case "abs", "neg" -> decoder.type(PtxType.S16, PtxType.S32, PtxType.S64);
      case "add", "min", "max" -> {
        if (decoder.take("s16x2")) {
          yield PtxType.S16X2;
        }
        yield decoder.take("u16x2") ? PtxType.U16X2 : Types.integer(decoder);
      }
      default -> Types.integer(decoder);
    };
  }

  /** The formula of a form with {@code .sat} or {@code .relu}, or null if it has neither. */
  private static LaneOperation.@Nullable Formula clamping(Decoder decoder, PtxType type) {
    String name = decoder.name();
    IntegerFormat format = Types.integerFormat(type);
    if (type == PtxType.S32 && (name.equals("add") || name.equals("sub")) && decoder.take("sat")) {
      long sign = name.equals("add") ? 1 : -1;
      return (a, b, c) -> format.clamp((int) a + sign * (int) b);
    }
    boolean canRectify = type == PtxType.S32 || type == PtxType.S16X2;
    if (canRectify && (name.equals("min") || name.equals("max")) && decoder.take("relu")) {
      LaneOperation.Formula plain = formula(name, format);
      return (a, b, c) -> Math.max(0, format.extend(plain.of(a, b, c)));
    }
    return null;
  }

  private static WordOperation.@Nullable Loop wordLoop(String name, boolean signed) {
    // Flipping the top bit lets a signed comparison order unsigned values.
    int flip = signed ? 0 : Integer.MIN_VALUE;
    return switch (name) {
      case "add" ->
          (d, a, b, c) -> {
            for (int i = 0; i < COUNT; i++) d[i] = a[i] + b[i];
          };
      case "sub" ->
          (d, a, b, c) -> {
            for (int i = 0; i < COUNT; i++) d[i] = a[i] - b[i];
          };
      case "neg" ->
          (d, a, b, c) -> {
            for (int i = 0; i < COUNT; i++) d[i] = -a[i];
          };
      case "abs" ->
          (d, a, b, c) -> {
            for (int i = 0; i < COUNT; i++) d[i] = Math.abs(a[i]);
          };
      case "min" ->
          (d, a, b, c) -> {
            for (int i = 0; i < COUNT; i++) d[i] = Math.min(a[i] ^ flip, b[i] ^ flip) ^ flip;
          };
      case "max" ->
          (d, a, b, c) -> {
            for (int i = 0; i < COUNT; i++) d[i] = Math.max(a[i] ^ flip, b[i] ^ flip) ^ flip;
          };
      case "div" -> signed ? IntegerArithmetic::divideSigned : IntegerArithmetic::divideUnsigned;
      case "rem" ->
          signed ? IntegerArithmetic::remainderSigned : IntegerArithmetic::remainderUnsigned;
      default -> null;
    };
  }

  private static void divideSigned(int[] d, int[] a, int[] b, int[] c) {
    for (int i = 0; i < COUNT; i++) d[i] = b[i] == 0 ? -1 : a[i] / b[i];
  }

  private static void divideUnsigned(int[] d, int[] a, int[] b, int[] c) {
    for (int i = 0; i < COUNT; i++) d[i] = b[i] == 0 ? -1 : Integer.divideUnsigned(a[i], b[i]);
  }

  private static void remainderSigned(int[] d, int[] a, int[] b, int[] c) {
    for (int i = 0; i < COUNT; i++) d[i] = b[i] == 0 ? -1 : a[i] % b[i];
  }

  private static void remainderUnsigned(int[] d, int[] a, int[] b, int[] c) {
    for (int i = 0; i < COUNT; i++) d[i] = b[i] == 0 ? -1 : Integer.remainderUnsigned(a[i], b[i]);
  }

  private static WideOperation.@Nullable Loop wideLoop(String name) {
    return switch (name) {
      case "add" ->
          (d, a, b, c) -> {
            for (int i = 0; i < COUNT; i++) d[i] = a[i] + b[i];
          };
      case "sub" ->
          (d, a, b, c) -> {
            for (int i = 0; i < COUNT; i++) d[i] = a[i] - b[i];
          };
      case "neg" ->
          (d, a, b, c) -> {
            for (int i = 0; i < COUNT; i++) d[i] = -a[i];
          };
      default -> null;
    };
  }

  private static LaneOperation.Formula formula(String name, IntegerFormat format) {
    return switch (name) {
      case "add" -> (a, b, c) -> a + b;
      case "sub" -> (a, b, c) -> a - b;
      case "neg" -> (a, b, c) -> -a;
      case "abs" -> (a, b, c) -> Math.abs(format.extend(a));
      case "min" -> (a, b, c) -> format.compare(a, b) < 0 ? a : b;
      case "max" -> (a, b, c) -> format.compare(a, b) > 0 ? a : b;
      case "div" -> (a, b, c) -> format.divide(a, b);
      case "rem" -> (a, b, c) -> format.remainder(a, b);
      default -> (a, b, c) -> c + (format.compare(a, b) < 0 ? b - a : a - b);
    };
  }
}
