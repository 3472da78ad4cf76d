package org.simt.execute.isa.memory;

import static java.util.Objects.requireNonNull;
import static org.simt.execute.isa.PtxType.B128;
import static org.simt.execute.isa.PtxType.B16;
import static org.simt.execute.isa.PtxType.B32;
import static org.simt.execute.isa.PtxType.B64;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntBinaryOperator;
import java.util.function.LongBinaryOperator;
import org.jspecify.annotations.Nullable;
import org.simt.execute.isa.Decoder;
import org.simt.execute.isa.Form;
import org.simt.execute.isa.PtxType;
import org.simt.execute.isa.arithmetic.F32;
import org.simt.execute.isa.arithmetic.F64;
import org.simt.execute.isa.arithmetic.FloatFormat;
import org.simt.execute.warp.AtomicFunction;
import org.simt.execute.warp.Lanes;

/**
 * What an atomic computes. The two spaces differ in one case: L2 flushes the subnormals of an f32
 * addition, and shared memory keeps them.
 */
public record AtomicFunctions(AtomicFunction global, AtomicFunction shared) {
  static AtomicFunctions decode(Decoder decoder, PtxType type) {
    decoder.take("noftz");
    String operator =
        decoder.require("add", "min", "max", "inc", "dec", "and", "or", "xor", "exch", "cas");
    AtomicFunctions functions = of(operator, type);
    if (functions == null) {
      throw decoder.refuse("there is no atomic ." + operator + " of type ." + type);
    }
    return functions;
  }

  /** Null if the type has no such operator. */
  public static @Nullable AtomicFunctions of(String operator, PtxType type) {
    if (operator.equals("add") && type == PtxType.F32) {
      return new AtomicFunctions(
          onWords((a, b) -> F32.flushedBits(F32.flushed(a) + F32.flushed(b))),
          onWords((a, b) -> F32.bits(F32.value(a) + F32.value(b))));
    }
    AtomicFunction function = function(operator, type);
    return function == null ? null : new AtomicFunctions(function, function);
  }

  /**
   * From an atomic's first and last operand, the bits that it can change; or null if that depends
   * on what it finds.
   */
  static @Nullable IntBinaryOperator changeableBits(Form form) {
    if (form.has("cas")) {
      return (expected, replacement) -> expected ^ replacement;
    }
    if (form.has("and")) {
      return (first, mask) -> ~mask;
    }
    return form.has("or") || form.has("xor") ? (first, mask) -> mask : null;
  }

  /** For {@code add}, {@code min}, {@code max} or logic, on 32 or 64 bits. */
  public static AtomicFunction ofIntegers(String operator, boolean wide, boolean signed) {
    return wide ? requireNonNull(ofWides(operator, signed)) : ofWords(operator, signed);
  }

  private static @Nullable AtomicFunction function(String operator, PtxType type) {
    if (operator.equals("cas")) {
      return List.of(B16, B32, B64, B128).contains(type) ? new CompareAndSwap() : null;
    }
    if (operator.equals("exch")) {
      return List.of(B32, B64, B128).contains(type)
          ? (memory, at, operands, from, words) ->
              System.arraycopy(operands, from, memory, at, words)
          : null;
    }
    return switch (type) {
      case B32, U32, S32 -> ofWords(operator, type.isSigned());
      case B64, U64, S64 -> ofWides(operator, type.isSigned());
      case F64 -> operator.equals("add") ? onWides(AtomicFunctions::addDoubles) : null;
      case F16, F16X2 -> ofHalves(operator, FloatFormat.F16);
      case BF16, BF16X2 -> ofHalves(operator, FloatFormat.BF16);
      default -> null;
    };
  }

  private static AtomicFunction ofWords(String operator, boolean signed) {
    int bias = signed ? 0 : Integer.MIN_VALUE;
    return onWords(
        switch (operator) {
          case "add" -> Integer::sum;
          case "min" -> (a, b) -> Math.min(a ^ bias, b ^ bias) ^ bias;
          case "max" -> (a, b) -> Math.max(a ^ bias, b ^ bias) ^ bias;
          case "inc" -> (a, limit) -> Integer.compareUnsigned(a, limit) >= 0 ? 0 : a + 1;
          case "dec" ->
              (a, limit) -> a == 0 || Integer.compareUnsigned(a, limit) > 0 ? limit : a - 1;
          case "and" -> (a, b) -> a & b;
          case "or" -> (a, b) -> a | b;
          default -> (a, b) -> a ^ b;
        });
  }

  private static @Nullable AtomicFunction ofWides(String operator, boolean signed) {
    long bias = signed ? 0 : Long.MIN_VALUE;
    return switch (operator) {
      case "add" -> onWides(Long::sum);
      case "min" -> onWides((a, b) -> Math.min(a ^ bias, b ^ bias) ^ bias);
      case "max" -> onWides((a, b) -> Math.max(a ^ bias, b ^ bias) ^ bias);
      case "and", "or", "xor" -> ofWords(operator, signed);
      default -> null;
    };
  }

  private static @Nullable AtomicFunction ofHalves(String operator, FloatFormat format) {
    return switch (operator) {
      case "add" -> onHalves((a, b) -> format.encode(format.decode(a) + format.decode(b)));
      case "min" -> onHalves((a, b) -> choose(format, a, b, -1));
      case "max" -> onHalves((a, b) -> choose(format, a, b, 1));
      default -> null;
    };
  }

  /** The value that lies further in a direction. A NaN loses to a number, and -0 is below +0. */
  private static long choose(FloatFormat format, long a, long b, int direction) {
    if (format.isNaN(a)) {
      return format.isNaN(b) ? format.canonicalNaN() : b;
    }
    return format.isNaN(b) || direction * Double.compare(format.decode(a), format.decode(b)) > 0
        ? a
        : b;
  }

  /** Unlike {@code add.f64}, an atomic passes a signalling NaN on as it is. */
  private static long addDoubles(long a, long b) {
    if (FloatFormat.F64.isNaN(b)) {
      return b;
    }
    return FloatFormat.F64.isNaN(a) ? a : F64.add(a, b);
  }

  private static AtomicFunction onHalves(LongBinaryOperator operator) {
    return onWords(
        (a, b) ->
            (int)
                (operator.applyAsLong(a & 0xffff, b & 0xffff)
                    | (operator.applyAsLong(a >>> 16, b >>> 16) << 16)));
  }

  private static AtomicFunction onWords(IntBinaryOperator operator) {
    return (memory, at, operands, from, words) -> {
      for (int word = 0; word < words; word++) {
        memory[at + word] = operator.applyAsInt(memory[at + word], operands[from + word]);
      }
    };
  }

  private static AtomicFunction onWides(LongBinaryOperator operator) {
    return (memory, at, operands, from, words) ->
        Wides.set(
            memory, at, operator.applyAsLong(Wides.get(memory, at), Wides.get(operands, from)));
  }

  private static final class CompareAndSwap implements AtomicFunction {
    @Override
    public void apply(int[] memory, int at, int[] operands, int from, int words) {
      if (Arrays.equals(memory, at, at + words, operands, from, from + words)) {
        System.arraycopy(operands, Lanes.COUNT * words + from, memory, at, words);
      }
    }

    @Override
    public int operandCount() {
      return 2;
    }
  }
}
