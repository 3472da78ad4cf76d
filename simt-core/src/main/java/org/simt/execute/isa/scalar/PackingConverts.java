package org.simt.execute.isa.scalar;

import static org.simt.execute.warp.Lanes.COUNT;

import java.util.EnumSet;
import java.util.Set;
import java.util.function.LongUnaryOperator;
import org.simt.execute.isa.Decoder;
import org.simt.execute.isa.Operation;
import org.simt.execute.isa.PtxType;
import org.simt.execute.isa.arithmetic.FloatFormat;
import org.simt.execute.isa.arithmetic.IntegerFormat;
import org.simt.execute.isa.arithmetic.Rounding;

/** The {@code cvt} forms that feed tensor cores: pairs, tf32, tiny floats and packed integers. */
final class PackingConverts {
  /** The low bits of an f32 that tf32 does without. */
  private static final int TF32_UNUSED_BITS = 13;

  private static final Set<PtxType> TINY_PAIRS = EnumSet.of(PtxType.E4M3X2, PtxType.E5M2X2);

  private PackingConverts() {}

  static Operation ofFloats(Decoder decoder, PtxType to, PtxType from) {
    boolean toTiny = TINY_PAIRS.contains(to);
    if (from == PtxType.F32 && to == PtxType.TF32) {
      return toTf32(decoder);
    }
    if (from == PtxType.F32 && (to == PtxType.F16 || to == PtxType.BF16)) {
      LongUnaryOperator convert = element(decoder, to, from);
      return LaneOperation.typed(decoder, (a, b, c) -> convert.applyAsLong(a), to, from);
    }
    int half = to.bits() / 2;
    if (from == PtxType.F32 && (toTiny || to == PtxType.F16X2 || to == PtxType.BF16X2)) {
      LongUnaryOperator convert = element(decoder, to, from);
      return LaneOperation.typed(
          decoder,
          (a, b, c) -> (convert.applyAsLong(a) << half) | convert.applyAsLong(b),
          to,
          from,
          from);
    }
    if ((from == PtxType.F16X2 && toTiny) || (to == PtxType.F16X2 && TINY_PAIRS.contains(from))) {
      LongUnaryOperator convert = element(decoder, to, from);
      int upper = from.bits() / 2;
      return LaneOperation.typed(
          decoder,
          (a, b, c) -> (convert.applyAsLong(a >>> upper) << half) | convert.applyAsLong(a),
          to,
          from);
    }
    throw decoder.refuse("there is no such conversion from ." + from + " to ." + to);
  }

  /** The conversion of one element, with {@code .relu} and {@code .satfinite}. */
  private static LongUnaryOperator element(Decoder decoder, PtxType to, PtxType from) {
    FloatFormat origin = from.floatFormat();
    FloatFormat target = to.floatFormat();
    boolean hasTiny = target.width() <= 8 || origin.width() <= 8;
    String mode = hasTiny ? decoder.require("rn") : decoder.require("rn", "rz");
    Rounding rounding = mode.equals("rn") ? Rounding.NEAREST_EVEN : Rounding.TOWARD_ZERO;
    boolean rectifies = decoder.take("relu");
    boolean staysFinite = origin.width() > 8 && decoder.take("satfinite");
    if (target.width() <= 8 && !staysFinite) {
      throw decoder.refuse("it needs .satfinite");
    }
    return bits -> {
      double value = origin.decode(bits);
      long rounded =
          staysFinite ? target.encodeFinite(value, rounding) : target.encode(value, rounding);
      return rectifies ? target.relu(rounded) : rounded;
    };
  }

  private static Operation toTf32(Decoder decoder) {
    if (!decoder.take("rna")) {
      LongUnaryOperator convert = element(decoder, PtxType.TF32, PtxType.F32);
      return LaneOperation.of(
          decoder, PtxType.F32, 1, (a, b, c) -> convert.applyAsLong(a) << TF32_UNUSED_BITS);
    }
    boolean staysFinite = decoder.take("satfinite");
    return WordOperation.of(
        decoder,
        PtxType.F32,
        1,
        (d, a, b, c) -> {
          for (int i = 0; i < COUNT; i++) d[i] = roundTiesAway(a[i], staysFinite);
        });
  }

  /** The hardware does this with integer instructions, which treat a NaN as they find it. */
  private static int roundTiesAway(int bits, boolean staysFinite) {
    int ulp = 1 << TF32_UNUSED_BITS;
    int rounded = (FloatFormat.F32.isFinite(bits) ? bits + ulp / 2 : bits) & -ulp;
    return staysFinite && !FloatFormat.F32.isFinite(rounded) ? rounded - ulp : rounded;
  }

  /**
   * {@code cvt.pack}: {@code a} and {@code b} clamped and side by side, below the rest of {@code
   * c}.
   */
  static Operation ofIntegers(Decoder decoder) {
    decoder.require("sat");
    PtxType to =
        decoder.type(
            PtxType.U16,
            PtxType.S16,
            PtxType.U8,
            PtxType.S8,
            PtxType.U4,
            PtxType.S4,
            PtxType.U2,
            PtxType.S2);
    decoder.type(PtxType.S32);
    int bits = to.bits();
    if (bits < 16) {
      decoder.type(PtxType.B32);
    }
    long ones = (1L << bits) - 1;
    long greatest = to.isSigned() ? ones / 2 : ones;
    LongUnaryOperator clamp =
        value ->
            Math.max(greatest - ones, Math.min(IntegerFormat.S32.extend(value), greatest)) & ones;
    return LaneOperation.of(
        decoder,
        PtxType.S32,
        bits < 16 ? 3 : 2,
        (a, b, c) -> (c << (2 * bits)) | (clamp.applyAsLong(a) << bits) | clamp.applyAsLong(b));
  }
}
