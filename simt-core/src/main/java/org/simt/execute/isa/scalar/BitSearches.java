package org.simt.execute.isa.scalar;

import static org.simt.execute.warp.Lanes.COUNT;

import org.simt.execute.isa.Decoder;
import org.simt.execute.isa.Operation;
import org.simt.execute.isa.PtxType;
import org.simt.execute.isa.arithmetic.IntegerFormat;

/** {@code popc clz brev bfind fns}. */
final class BitSearches {
  private static final int NOT_FOUND = -1;

  private BitSearches() {}

  static Operation decode(Decoder decoder) {
    return switch (decoder.name()) {
      case "bfind" -> highestSignificantBit(decoder);
      case "fns" ->
          LaneOperation.of(
              decoder, decoder.type(PtxType.B32), 3, (a, b, c) -> nthSetBit((int) a, b, (int) c));
      default -> {
        PtxType type = decoder.type(PtxType.B32, PtxType.B64);
        yield type == PtxType.B32
            ? WordOperation.of(decoder, type, 1, wordLoop(decoder.name()))
            : ofWide(decoder, type);
      }
    };
  }

  private static WordOperation.Loop wordLoop(String name) {
    return switch (name) {
      case "popc" ->
          (d, a, b, c) -> {
            for (int i = 0; i < COUNT; i++) d[i] = Integer.bitCount(a[i]);
          };
      case "clz" ->
          (d, a, b, c) -> {
            for (int i = 0; i < COUNT; i++) d[i] = Integer.numberOfLeadingZeros(a[i]);
          };
      default ->
          (d, a, b, c) -> {
            for (int i = 0; i < COUNT; i++) d[i] = Integer.reverse(a[i]);
          };
    };
  }

  private static Operation ofWide(Decoder decoder, PtxType type) {
    return switch (decoder.name()) {
      case "popc" -> LaneOperation.typed(decoder, (a, b, c) -> Long.bitCount(a), PtxType.U32, type);
      case "clz" ->
          LaneOperation.typed(
              decoder, (a, b, c) -> Long.numberOfLeadingZeros(a), PtxType.U32, type);
      default -> LaneOperation.of(decoder, type, 1, (a, b, c) -> Long.reverse(a));
    };
  }

  private static Operation highestSignificantBit(Decoder decoder) {
    boolean asShift = decoder.take("shiftamt");
    PtxType type = decoder.type(PtxType.U32, PtxType.U64, PtxType.S32, PtxType.S64);
    IntegerFormat format = Types.integerFormat(type);
    LaneOperation.Formula find =
        (a, b, c) -> {
          long value = format.extend(a);
          int position =
              63 - Long.numberOfLeadingZeros(format.isSigned() && value < 0 ? ~value : value);
          return asShift && position != NOT_FOUND ? format.bits() - 1 - position : position;
        };
    return LaneOperation.typed(decoder, find, PtxType.U32, type);
  }

  /** Counts set bits from {@code base} inclusive, upward if {@code n} is positive. */
  private static long nthSetBit(int mask, long base, int n) {
    long remaining = Math.abs((long) n);
    for (long position = base;
        position >= 0 && position < Integer.SIZE;
        position += n > 0 ? 1 : -1) {
      if (((mask >>> (int) position) & 1) != 0 && --remaining <= 0) {
        return position;
      }
      if (n == 0) {
        break;
      }
    }
    return NOT_FOUND;
  }
}
