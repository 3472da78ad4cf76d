package org.simt.execute.isa.scalar;

import java.util.function.LongBinaryOperator;
import java.util.function.LongUnaryOperator;
import org.simt.execute.isa.Decoder;
import org.simt.execute.isa.Opcode;
import org.simt.execute.isa.Operation;
import org.simt.execute.isa.arithmetic.IntegerFormat;

/**
 * The video instructions on one word, half or byte: {@code vadd}, {@code vshl}, {@code vmad} and
 * their kin.
 *
 * <p>Hopper has no such instructions. {@code ptxas} writes a sequence for each, which departs from
 * the PTX ISA in the corners noted below; results follow the hardware.
 */
public final class ScalarVideo {
  private static final String SELECTORS = "b[0-3]|h[01]";

  private ScalarVideo() {}

  public static Operation decode(Decoder decoder) {

    boolean compares = decoder.is(Opcode.VSET);
    boolean signedResult = VideoOperand.takeSigned(decoder);
    boolean signedFirst = compares ? signedResult : VideoOperand.takeSigned(decoder);
    boolean signedSecond = VideoOperand.takeSigned(decoder);
    VideoOperand result = VideoOperand.at(decoder, 0, decoder.is(Opcode.VMAD) ? "" : SELECTORS);
    VideoOperand first = VideoOperand.at(decoder, 1, SELECTORS);
    VideoOperand second = VideoOperand.at(decoder, 2, SELECTORS);
    VideoOperand third = decoder.operandCount() > 3 ? VideoOperand.at(decoder, 3, "") : first;
    LaneOperation.Formula formula;
    if (decoder.is(Opcode.VMAD)) {
      formula =
          multiplyAdd(
              decoder,
              signedFirst || signedSecond,
              first.negated() != second.negated(),
              third.negated());
    } else {
      IntegerFormat to = format(result, signedResult);
      LongBinaryOperator primary =
          decoder.is(Opcode.VSHL) || decoder.is(Opcode.VSHR)
              ? shift(decoder, to)
              : arithmetic(decoder, to);
      LongBinaryOperator secondary = secondary(decoder, result, to);
      formula = (a, b, c) -> secondary.applyAsLong(primary.applyAsLong(a, b), c);
    }
    LongUnaryOperator left = selection(first, signedFirst);
    LongUnaryOperator right = selection(second, signedSecond);
    return new LaneOperation(
        result.result(decoder),
        first.source(decoder),
        second.source(decoder),
        third.source(decoder),
        (a, b, c) -> formula.of(left.applyAsLong(a), right.applyAsLong(b), c));
  }

  private static IntegerFormat format(VideoOperand operand, boolean signed) {
    String selector = operand.selector();
    return IntegerFormat.of(selector.isEmpty() ? 32 : selector.startsWith("h") ? 16 : 8, signed);
  }

  private static int firstBit(VideoOperand operand) {
    String selector = operand.selector();
    return selector.isEmpty() ? 0 : (selector.charAt(1) - '0') * format(operand, false).bits();
  }

  private static LongUnaryOperator selection(VideoOperand operand, boolean signed) {
    IntegerFormat format = format(operand, signed);
    int bit = firstBit(operand);
    return word -> format.extend(word >>> bit);
  }

  private static LongBinaryOperator arithmetic(Decoder decoder, IntegerFormat to) {

    LongBinaryOperator exact = VideoOperand.arithmetic(decoder);
    boolean saturates = !decoder.is(Opcode.VSET) && decoder.take("sat");
    boolean keepsOneWord = decoder.is(Opcode.VADD) || decoder.is(Opcode.VSUB);
    return (a, b) -> {
      long value = saturates ? saturate(exact.applyAsLong(a, b), to) : exact.applyAsLong(a, b);
      return keepsOneWord ? (int) value : value;
    };
  }

  /** A byte or half takes a negative value for a large one, and a u32 has no upper limit. */
  private static long saturate(long value, IntegerFormat to) {
    if (to.bits() < 32) {
      return to.clamp(IntegerFormat.U64, value);
    }
    return to.isSigned() ? to.clamp(value) : Math.max(value, 0);
  }

  private static LongBinaryOperator shift(Decoder decoder, IntegerFormat to) {
    boolean left = decoder.is(Opcode.VSHL);
    long countMask = decoder.require("clamp", "wrap").equals("wrap") ? 31 : 0xffffffffL;
    // Only the low 34 bits are saturated, and after a right shift always to a word's range.
    boolean saturates = decoder.take("sat");
    IntegerFormat range = left ? to : IntegerFormat.of(32, to.isSigned());
    return (a, b) -> {
      long count = Math.min(b & countMask, 32);
      long value = left ? a << count : a >> count;
      return saturates ? (int) range.clamp(value << 30 >> 30) : value;
    };
  }

  /** What is done with the result and {@code c}: a second operation, a merge, or nothing. */
  private static LongBinaryOperator secondary(
      Decoder decoder, VideoOperand result, IntegerFormat to) {
    String name = to.bits() == 32 ? decoder.takeAny("add", "min", "max") : null;
    if (name != null || to.bits() < 32 || decoder.operandCount() != 3) {
      decoder.expectOperands(4);
    }
    if (name == null) {
      long field = (-1L >>> -to.bits()) << firstBit(result);
      // The upper half is merged from where it is, not moved up from the lower.
      int shift = result.selector().equals("h1") ? 0 : firstBit(result);
      return (value, c) -> (c & ~field) | ((value << shift) & field);
    }
    IntegerFormat order = IntegerFormat.of(64, to.isSigned());
    return switch (name) {
      case "add" -> Long::sum;
      case "min" -> (value, c) -> order.compare(value, to.extend(c)) < 0 ? value : c;
      default -> (value, c) -> order.compare(value, to.extend(c)) > 0 ? value : c;
    };
  }

  /** Whole words are multiplied and added as signed, whatever their types. */
  private static LaneOperation.Formula multiplyAdd(
      Decoder decoder, boolean signedFactor, boolean negatesProduct, boolean negatesAddend) {
    decoder.expectOperands(4);
    IntegerFormat to = IntegerFormat.of(32, signedFactor || negatesProduct || negatesAddend);
    int plusOne = decoder.take("po") ? 1 : 0;
    int shift = decoder.take("shr7") ? 7 : decoder.take("shr15") ? 15 : 0;
    boolean saturates = decoder.take("sat");
    return (a, b, c) -> {
      long product = (long) (int) a * (int) b;
      long addend = (int) c;
      long sum =
          (negatesProduct ? -product : product) + (negatesAddend ? -addend : addend) + plusOne;
      long scaled = to.isSigned() ? sum >> shift : sum >>> shift;
      return saturates ? to.clamp(scaled) : scaled;
    };
  }
}
