package org.simt.execute.isa.scalar;

import static org.simt.execute.warp.Lanes.COUNT;

import org.simt.execute.isa.Decoder;
import org.simt.execute.isa.Opcode;
import org.simt.execute.isa.Operation;
import org.simt.execute.isa.PtxType;
import org.simt.execute.isa.arithmetic.F32;
import org.simt.execute.isa.arithmetic.F64;
import org.simt.execute.isa.arithmetic.FloatFormat;
import org.simt.execute.isa.arithmetic.NarrowArithmetic;
import org.simt.execute.isa.arithmetic.Rounding;

/** Floating-point {@code abs neg min max copysign}, which never round. */
public final class FloatOrdering {
  private FloatOrdering() {}

  public static Operation decode(Decoder decoder) {
    Opcode opcode = decoder.opcode();
    PtxType type = Types.floating(decoder);
    int sources = opcode == Opcode.MIN || opcode == Opcode.MAX ? 2 : 1;
    if (type == PtxType.F64) {
      return WideOperation.of(decoder, type, sources, doubleLoop(opcode));
    }
    boolean flushes = Types.flushes(decoder, type);
    boolean keepsNaN = sources == 2 && decoder.take("NaN");
    boolean xorsSigns = sources == 2 && decoder.take("xorsign");
    if (xorsSigns) {
      decoder.require("abs");
    }
    if (type == PtxType.F32 && !keepsNaN && !xorsSigns) {
      return WordOperation.of(decoder, type, sources, singleLoop(opcode, flushes));
    }
    NarrowArithmetic arithmetic =
        new NarrowArithmetic(type.floatFormat(), Rounding.NEAREST_EVEN, flushes);
    LaneOperation.Formula formula =
        switch (opcode) {
          case ABS -> (a, b, c) -> arithmetic.round(Math.abs(arithmetic.value(a)));
          case NEG -> (a, b, c) -> arithmetic.round(-arithmetic.value(a));
          case MIN, MAX -> extreme(arithmetic, opcode == Opcode.MIN, keepsNaN, xorsSigns);
          default -> throw opcode.unexpected();
        };
    return LaneOperation.of(decoder, type, sources, formula);
  }

  private static WordOperation.Loop singleLoop(Opcode opcode, boolean flushes) {
    return switch (opcode) {
      case ABS ->
          (d, a, b, c) -> {
            for (int i = 0; i < COUNT; i++)
              d[i] = flushIf(flushes, F32.bits(Math.abs(F32.value(a[i]))));
          };
      case NEG ->
          (d, a, b, c) -> {
            for (int i = 0; i < COUNT; i++) d[i] = flushIf(flushes, F32.bits(-F32.value(a[i])));
          };
      case MIN ->
          (d, a, b, c) -> {
            for (int i = 0; i < COUNT; i++) d[i] = flushIf(flushes, F32.min(a[i], b[i]));
          };
      case MAX ->
          (d, a, b, c) -> {
            for (int i = 0; i < COUNT; i++) d[i] = flushIf(flushes, F32.max(a[i], b[i]));
          };
      default -> throw opcode.unexpected();
    };
  }

  /** Flushing keeps signs and order, so it may as well follow these operations as precede them. */
  private static int flushIf(boolean flushes, int bits) {
    return flushes ? F32.flushedBits(F32.value(bits)) : bits;
  }

  private static WideOperation.Loop doubleLoop(Opcode opcode) {
    return switch (opcode) {
      case ABS ->
          (d, a, b, c) -> {
            for (int i = 0; i < COUNT; i++) d[i] = F64.abs(a[i]);
          };
      case NEG ->
          (d, a, b, c) -> {
            for (int i = 0; i < COUNT; i++) d[i] = F64.negate(a[i]);
          };
      case MIN ->
          (d, a, b, c) -> {
            for (int i = 0; i < COUNT; i++) d[i] = F64.min(a[i], b[i]);
          };
      case MAX ->
          (d, a, b, c) -> {
            for (int i = 0; i < COUNT; i++) d[i] = F64.max(a[i], b[i]);
          };
      default -> throw opcode.unexpected();
    };
  }

  private static LaneOperation.Formula extreme(
      NarrowArithmetic arithmetic, boolean least, boolean keepsNaN, boolean xorsSigns) {
    FloatFormat format = arithmetic.format();
    return (a, b, c) -> {
      double x = arithmetic.value(xorsSigns ? format.magnitude(a) : a);
      double y = arithmetic.value(xorsSigns ? format.magnitude(b) : b);
      double chosen = least ? Math.min(x, y) : Math.max(x, y);
      if (Double.isNaN(chosen) && !keepsNaN) {
        chosen = Double.isNaN(x) ? y : x;
      }
      return arithmetic.round(xorsSigns && ((a ^ b) & format.sign()) != 0 ? -chosen : chosen);
    };
  }

  /** The sign of {@code a} on the rest of {@code b}, NaN or not. */
  public static Operation copySign(Decoder decoder) {
    PtxType type = decoder.type(PtxType.F32, PtxType.F64);
    if (type == PtxType.F64) {
      return LaneOperation.of(
          decoder, type, 2, (a, b, c) -> (a & Long.MIN_VALUE) | (b & Long.MAX_VALUE));
    }
    return WordOperation.of(
        decoder,
        type,
        2,
        (d, a, b, c) -> {
          for (int i = 0; i < COUNT; i++)
            d[i] = (a[i] & Integer.MIN_VALUE) | (b[i] & Integer.MAX_VALUE);
        });
  }
}
