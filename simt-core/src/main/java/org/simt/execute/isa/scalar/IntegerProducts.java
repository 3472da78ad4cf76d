package org.simt.execute.isa.scalar;

import static org.simt.execute.warp.Lanes.COUNT;

import java.util.function.LongBinaryOperator;
import org.simt.execute.isa.Decoder;
import org.simt.execute.isa.Opcode;
import org.simt.execute.isa.Operand;
import org.simt.execute.isa.Operation;
import org.simt.execute.isa.PtxType;
import org.simt.execute.isa.arithmetic.IntegerFormat;

/** Integer {@code mul mad mul24 mad24 dp4a dp2a}. */
public final class IntegerProducts {
  private static final long LOW_WORD = 0xffffffffL;

  private IntegerProducts() {}

  public static Operation decode(Decoder decoder) {
    boolean adds = decoder.is(Opcode.MAD);
    String part = decoder.require("lo", "hi", "wide");
    if (part.equals("wide")) {
      return wide(decoder, adds);
    }
    PtxType type = Types.integer(decoder);
    return part.equals("lo") ? low(decoder, type, adds) : high(decoder, type, adds);
  }

  private static Operation low(Decoder decoder, PtxType type, boolean adds) {
    if (type.bits() == 32 && adds) {
      return WordOperation.of(
          decoder,
          type,
          3,
          (d, a, b, c) -> {
            for (int i = 0; i < COUNT; i++) d[i] = a[i] * b[i] + c[i];
          });
    }
    if (type.bits() == 32) {
      return WordOperation.of(
          decoder,
          type,
          2,
          (d, a, b, c) -> {
            for (int i = 0; i < COUNT; i++) d[i] = a[i] * b[i];
          });
    }
    if (type.bits() == 64 && adds) {
      return WideOperation.of(
          decoder,
          type,
          3,
          (d, a, b, c) -> {
            for (int i = 0; i < COUNT; i++) d[i] = a[i] * b[i] + c[i];
          });
    }
    if (type.bits() == 64) {
      return WideOperation.of(
          decoder,
          type,
          2,
          (d, a, b, c) -> {
            for (int i = 0; i < COUNT; i++) d[i] = a[i] * b[i];
          });
    }
    return LaneOperation.of(decoder, type, adds ? 3 : 2, (a, b, c) -> a * b + (adds ? c : 0));
  }

  private static Operation high(Decoder decoder, PtxType type, boolean adds) {
    if (type.bits() == 32 && !adds) {
      long extension = type.isSigned() ? -1 : LOW_WORD;
      return WordOperation.of(
          decoder,
          type,
          2,
          (d, a, b, c) -> {
            for (int i = 0; i < COUNT; i++)
              d[i] = (int) (((a[i] & extension) * (b[i] & extension)) >> 32);
          });
    }
    IntegerFormat format = Types.integerFormat(type);
    return accumulating(decoder, type, adds, true, format::multiplyHigh);
  }

  private static Operation wide(Decoder decoder, boolean adds) {
    PtxType type = decoder.type(PtxType.U16, PtxType.U32, PtxType.S16, PtxType.S32);
    decoder.expectOperands(adds ? 4 : 3);
    PtxType doubled = type.bits() == 16 ? PtxType.B32 : PtxType.B64;
    Result result = Result.of(decoder, doubled);
    Source left = Source.of(decoder, 1, type);
    Source right = Source.of(decoder, 2, type);
    Source addend =
        Source.of(decoder, adds ? decoder.operand(3) : Operand.Immediate.of(0), doubled);
    if (type.bits() == 32) {
      return new WideningOperation(result, left, right, addend, wideLoop(type.isSigned()));
    }
    int extension = type.isSigned() ? -1 : 0xffff;
    return new WordOperation(
        result,
        left,
        right,
        addend,
        (d, a, b, c) -> {
          for (int i = 0; i < COUNT; i++)
            d[i] = ((short) a[i] & extension) * ((short) b[i] & extension) + c[i];
        });
  }

  private static WideningOperation.Loop wideLoop(boolean signed) {
    if (signed) {
      return (d, a, b, c) -> {
        for (int i = 0; i < COUNT; i++) d[i] = (long) a[i] * b[i] + c[i];
      };
    }
    return (d, a, b, c) -> {
      for (int i = 0; i < COUNT; i++) d[i] = (a[i] & LOW_WORD) * (b[i] & LOW_WORD) + c[i];
    };
  }

  /** {@code mul24} and {@code mad24}: the low or high 32 bits of a 48-bit product. */
  public static Operation of24Bits(Decoder decoder) {
    boolean high = decoder.require("lo", "hi").equals("hi");
    PtxType type = decoder.type(PtxType.U32, PtxType.S32);
    long extension = type.isSigned() ? -1 : 0xffffff;
    return accumulating(
        decoder,
        type,
        decoder.is(Opcode.MAD24),
        high,
        (a, b) ->
            (((a << 40 >> 40) & extension) * ((b << 40 >> 40) & extension)) >> (high ? 16 : 0));
  }

  private static Operation accumulating(
      Decoder decoder, PtxType type, boolean adds, boolean high, LongBinaryOperator product) {
    if (!adds) {
      return LaneOperation.of(decoder, type, 2, (a, b, c) -> product.applyAsLong(a, b));
    }
    if (high && type == PtxType.S32 && decoder.take("sat")) {
      return LaneOperation.of(
          decoder,
          type,
          3,
          (a, b, c) -> IntegerFormat.S32.clamp(product.applyAsLong(a, b) + (int) c));
    }
    return LaneOperation.of(decoder, type, 3, (a, b, c) -> product.applyAsLong(a, b) + c);
  }

  /** {@code dp4a} and {@code dp2a}: the bytes or halves of {@code a} times bytes of {@code b}. */
  public static Operation dot(Decoder decoder) {
    boolean signedA = decoder.type(PtxType.U32, PtxType.S32).isSigned();
    int maskB = decoder.type(PtxType.U32, PtxType.S32).isSigned() ? -1 : 0xff;
    if (decoder.is(Opcode.DP4A)) {
      int maskA = signedA ? -1 : 0xff;
      return WordOperation.of(
          decoder,
          PtxType.B32,
          3,
          (d, a, b, c) -> {
            for (int i = 0; i < COUNT; i++) {
              int sum = c[i];
              for (int at = 0; at < Integer.SIZE; at += Byte.SIZE) {
                sum += ((byte) (a[i] >> at) & maskA) * ((byte) (b[i] >> at) & maskB);
              }
              d[i] = sum;
            }
          });
    }
    int maskA = signedA ? -1 : 0xffff;
    int at = decoder.require("lo", "hi").equals("lo") ? 0 : 16;
    return LaneOperation.of(
        decoder,
        PtxType.B32,
        3,
        (a, b, c) ->
            c
                + (long) ((short) a & maskA) * ((byte) (b >> at) & maskB)
                + (long) ((short) (a >> 16) & maskA) * ((byte) (b >> (at + 8)) & maskB));
  }
}
