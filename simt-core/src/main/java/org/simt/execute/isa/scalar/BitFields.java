package org.simt.execute.isa.scalar;

import static org.simt.execute.warp.Lanes.COUNT;

import org.simt.execute.isa.Decoder;
import org.simt.execute.isa.Operation;
import org.simt.execute.isa.PtxType;
import org.simt.execute.isa.arithmetic.IntegerFormat;
import org.simt.execute.warp.Lanes;
import org.simt.execute.warp.Registers;
import org.simt.execute.warp.Warp;

/**
 * {@code bfe bfi szext bmsk}. A field's position and length are the low bytes of their operands.
 */
public final class BitFields {
  private BitFields() {}

  public static Operation decode(Decoder decoder) {
    return switch (decoder.opcode()) {
      case BFE -> extraction(decoder);
      case BFI -> insertion(decoder);
      case SZEXT -> {
        long widthMask = widthMask(decoder);
        PtxType type = decoder.type(PtxType.U32, PtxType.S32);
        IntegerFormat format = Types.integerFormat(type);
        yield LaneOperation.of(
            decoder, type, 2, (a, b, c) -> extract(format, a, 0, Math.min(b & widthMask, 32)));
      }
      case BMSK -> {
        long widthMask = widthMask(decoder);
        yield LaneOperation.of(
            decoder,
            decoder.type(PtxType.B32),
            2,
            (a, b, c) -> field(a & widthMask, b & widthMask));
      }
      default -> throw decoder.opcode().unexpected();
    };
  }

  private static long widthMask(Decoder decoder) {
    return decoder.require("clamp", "wrap").equals("wrap") ? 31 : -1;
  }

  private static Operation extraction(Decoder decoder) {
    PtxType type = decoder.type(PtxType.U32, PtxType.U64, PtxType.S32, PtxType.S64);
    IntegerFormat format = Types.integerFormat(type);
    if (type.bits() == 32) {
      return WordOperation.of(
          decoder,
          type,
          3,
          (d, a, b, c) -> {
            for (int i = 0; i < COUNT; i++)
              d[i] = (int) extract(format, a[i], b[i] & 0xff, c[i] & 0xff);
          });
    }
    return LaneOperation.typed(
        decoder,
        (a, b, c) -> extract(format, a, b & 0xff, c & 0xff),
        type,
        type,
        PtxType.U32,
        PtxType.U32);
  }

  private static long extract(IntegerFormat format, long raw, long position, long length) {
    if (length == 0) {
      return 0;
    }
    long unused = Math.max(0, Long.SIZE - length);
    if (format.isSigned()) {
      return format.extend(raw) >> Math.min(position, 63) << unused >> unused;
    }
    return position >= Long.SIZE ? 0 : format.extend(raw) >>> position << unused >>> unused;
  }

  /** Ones in as much of a field as lies within 64 bits. */
  private static long field(long position, long length) {
    return position >= Long.SIZE ? 0 : (length >= Long.SIZE ? -1 : (1L << length) - 1) << position;
  }

  private static Operation insertion(Decoder decoder) {
    PtxType type = decoder.type(PtxType.B32, PtxType.B64);
    decoder.expectOperands(5);
    Result result = Result.of(decoder, type);
    Source inserted = Source.of(decoder, 1, type);
    Source background = Source.of(decoder, 2, type);
    Source positions = Source.of(decoder, 3, PtxType.U32);
    Source lengths = Source.of(decoder, 4, PtxType.U32);
    return new Operation() {
      @Override
      public void execute(Warp warp, int lanes) {
        Registers registers = warp.registers();
        for (int rest = lanes; rest != 0; rest &= rest - 1) {
          int lane = Lanes.first(rest);
          long position = positions.in(registers, lane) & 0xff;
          long field = field(position, lengths.in(registers, lane) & 0xff);
          long kept = background.in(registers, lane) & ~field;
          result.set(registers, lane, kept | ((inserted.in(registers, lane) << position) & field));
        }
      }
    };
  }
}
