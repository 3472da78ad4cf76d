package org.simt.execute.isa.scalar;

import static org.simt.execute.warp.Lanes.COUNT;

import org.jspecify.annotations.Nullable;
import org.simt.execute.isa.Decoder;
import org.simt.execute.isa.Opcode;
import org.simt.execute.isa.Operation;
import org.simt.execute.isa.PtxType;
import org.simt.execute.isa.arithmetic.IntegerFormat;

/** Integer {@code add sub neg abs min max div rem sad}. */
public final class IntegerArithmetic {
  private IntegerArithmetic() {}

  public static Operation decode(Decoder decoder) {
    Opcode opcode = decoder.opcode();
    PtxType type = type(decoder);
    int sources = opcode == Opcode.SAD ? 3 : opcode == Opcode.ABS || opcode == Opcode.NEG ? 1 : 2;
    IntegerFormat format = Types.integerFormat(type);
    LaneOperation.Formula formula = clamping(decoder, type);
    if (formula != null) {
      return LaneOperation.of(decoder, type, sources, formula);
    }
    WordOperation.Loop words = format.bits() == 32 ? wordLoop(opcode, type.isSigned()) : null;
    if (words != null) {
      return WordOperation.of(decoder, type, sources, words);
    }
    WideOperation.Loop wides = format.bits() == 64 ? wideLoop(opcode) : null;
    if (wides != null) {
      return WideOperation.of(decoder, type, sources, wides);
    }
    return LaneOperation.of(decoder, type, sources, formula(opcode, format));
  }

  private static PtxType type(Decoder decoder) {
    return switch (decoder.opcode()) {
      case ABS, NEG -> decoder.type(PtxType.S16, PtxType.S32, PtxType.S64);
      case ADD, MIN, MAX -> {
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
    Opcode opcode = decoder.opcode();
    IntegerFormat format = Types.integerFormat(type);
    if (type == PtxType.S32
        && (opcode == Opcode.ADD || opcode == Opcode.SUB)
        && decoder.take("sat")) {
      long sign = opcode == Opcode.ADD ? 1 : -1;
      return (a, b, c) -> format.clamp((int) a + sign * (int) b);
    }
    boolean canRectify = type == PtxType.S32 || type == PtxType.S16X2;
    if (canRectify && (opcode == Opcode.MIN || opcode == Opcode.MAX) && decoder.take("relu")) {
      LaneOperation.Formula plain = formula(opcode, format);
      return (a, b, c) -> Math.max(0, format.extend(plain.of(a, b, c)));
    }
    return null;
  }

  private static WordOperation.@Nullable Loop wordLoop(Opcode opcode, boolean signed) {
    // Flipping the top bit lets a signed comparison order unsigned values.
    int flip = signed ? 0 : Integer.MIN_VALUE;
    return switch (opcode) {
      case ADD ->
          (d, a, b, c) -> {
            for (int i = 0; i < COUNT; i++) d[i] = a[i] + b[i];
          };
      case SUB ->
          (d, a, b, c) -> {
            for (int i = 0; i < COUNT; i++) d[i] = a[i] - b[i];
          };
      case NEG ->
          (d, a, b, c) -> {
            for (int i = 0; i < COUNT; i++) d[i] = -a[i];
          };
      case ABS ->
          (d, a, b, c) -> {
            for (int i = 0; i < COUNT; i++) d[i] = Math.abs(a[i]);
          };
      case MIN ->
          (d, a, b, c) -> {
            for (int i = 0; i < COUNT; i++) d[i] = Math.min(a[i] ^ flip, b[i] ^ flip) ^ flip;
          };
      case MAX ->
          (d, a, b, c) -> {
            for (int i = 0; i < COUNT; i++) d[i] = Math.max(a[i] ^ flip, b[i] ^ flip) ^ flip;
          };
      case DIV -> signed ? IntegerArithmetic::divideSigned : IntegerArithmetic::divideUnsigned;
      case REM ->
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

  private static WideOperation.@Nullable Loop wideLoop(Opcode opcode) {
    return switch (opcode) {
      case ADD ->
          (d, a, b, c) -> {
            for (int i = 0; i < COUNT; i++) d[i] = a[i] + b[i];
          };
      case SUB ->
          (d, a, b, c) -> {
            for (int i = 0; i < COUNT; i++) d[i] = a[i] - b[i];
          };
      case NEG ->
          (d, a, b, c) -> {
            for (int i = 0; i < COUNT; i++) d[i] = -a[i];
          };
      default -> null;
    };
  }

  private static LaneOperation.Formula formula(Opcode opcode, IntegerFormat format) {
    return switch (opcode) {
      case ADD -> (a, b, c) -> a + b;
      case SUB -> (a, b, c) -> a - b;
      case NEG -> (a, b, c) -> -a;
      case ABS -> (a, b, c) -> Math.abs(format.extend(a));
      case MIN -> (a, b, c) -> format.compare(a, b) < 0 ? a : b;
      case MAX -> (a, b, c) -> format.compare(a, b) > 0 ? a : b;
      case DIV -> (a, b, c) -> format.divide(a, b);
      case REM -> (a, b, c) -> format.remainder(a, b);
      case SAD -> (a, b, c) -> c + (format.compare(a, b) < 0 ? b - a : a - b);
      default -> throw opcode.unexpected();
    };
  }
}
