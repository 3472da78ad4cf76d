package org.simt.execute.isa.scalar;

import java.util.Arrays;
import java.util.function.LongBinaryOperator;
import org.simt.execute.isa.Decoder;
import org.simt.execute.isa.Opcode;
import org.simt.execute.isa.Operation;
import org.simt.execute.isa.PtxType;
import org.simt.execute.isa.arithmetic.IntegerFormat;

/**
 * The video instructions on two halves or four bytes: {@code vadd2}, {@code vabsdiff4} and their
 * kin.
 */
public final class PackedVideo {
  private PackedVideo() {}

  public static Operation decode(Decoder decoder, int count) {

    int bits = Integer.SIZE / count;
    boolean compares = decoder.is(Opcode.VSET2) || decoder.is(Opcode.VSET4);
    IntegerFormat to = IntegerFormat.of(bits, !compares && VideoOperand.takeSigned(decoder));
    IntegerFormat left = IntegerFormat.of(bits, VideoOperand.takeSigned(decoder));
    IntegerFormat right = IntegerFormat.of(bits, VideoOperand.takeSigned(decoder));
    LongBinaryOperator arithmetic = VideoOperand.arithmetic(decoder);
    boolean sums = decoder.take("add");
    boolean saturates = !sums && !compares && decoder.take("sat");

    decoder.expectOperands(4);
    VideoOperand result = VideoOperand.at(decoder, 0, count == 2 ? "h(0|1|10)" : "b(?=.)3?2?1?0?");
    VideoOperand first = VideoOperand.at(decoder, 1, count == 2 ? "h[0-3]{2}" : "b[0-7]{4}");
    VideoOperand second = VideoOperand.at(decoder, 2, count == 2 ? "h[0-3]{2}" : "b[0-7]{4}");
    int[] places = elements(result, count, 0);
    int[] lefts = elements(first, count, 0);
    int[] rights = elements(second, count, count);

    LaneOperation.Formula formula =
        (a, b, c) -> {
          long both = (b << Integer.SIZE) | a;
          long d = c;
          for (int place : places) {
            long value =
                arithmetic.applyAsLong(
                    left.extend(both >>> (bits * lefts[place])),
                    right.extend(both >>> (bits * rights[place])));
            long field = ((1L << bits) - 1) << (bits * place);
            d =
                sums
                    ? d + value
                    : (d & ~field)
                        | (((saturates ? to.clamp(value) : value) << (bits * place)) & field);
          }
          return d;
        };
    return new LaneOperation(
        result.result(decoder),
        first.source(decoder),
        second.source(decoder),
        Source.of(decoder, 3, PtxType.B32),
        formula);
  }

  /** The elements that a selector lists, lowest place first; by default, the operand's own. */
  private static int[] elements(VideoOperand operand, int count, int own) {
    String digits = operand.selector();
    int[] elements = new int[digits.isEmpty() ? count : digits.length() - 1];
    Arrays.setAll(
        elements, i -> digits.isEmpty() ? own + i : digits.charAt(digits.length() - 1 - i) - '0');
    return elements;
  }
}
