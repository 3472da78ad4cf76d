package org.simt.execute.isa.arithmetic;

/** Conversions between integers and floating point, and between floating-point formats. */
public final class Conversions {
  private static final int DOUBLE_PRECISION = 53;
  private static final double TWO_TO_THE_63 = 0x1p63;

  private Conversions() {}

  /** Rounds a 64-bit integer once to a floating-point format. */
  public static long fromInteger(long value, boolean signed, FloatFormat to, Rounding rounding) {
    boolean negative = signed && value < 0;
    long magnitude = negative ? -value : value;
    int excess = Long.SIZE - Long.numberOfLeadingZeros(magnitude) - DOUBLE_PRECISION;
    double size;
    if (excess <= 0) {
      size = (double) magnitude;
    } else {
      // On the way to a narrower format, a last bit of 1 records that bits were lost.
      long kept =
          to == FloatFormat.F64
              ? rounding.dropBits(magnitude, excess, negative)
              : (magnitude >>> excess) | (magnitude << -excess != 0 ? 1 : 0);
      size = (double) kept * (1 << excess);
    }
    return to.encode(negative ? -size : size, rounding);
  }

  /**
   * Rounds to a whole number and clamps it to an integer type. A NaN gives 0, or the type's top bit
   * alone if either side has 64 bits.
   */
  public static long toInteger(long bits, FloatFormat from, Rounding rounding, IntegerFormat to) {
    double whole = rounding.toIntegral(from.decode(bits));
    if (Double.isNaN(whole)) {
      return from == FloatFormat.F64 || to.bits() == Long.SIZE
          ? to.extend(1L << (to.bits() - 1))
          : 0;
    }
    if (to == IntegerFormat.U64 && whole >= TWO_TO_THE_63) {
      return (long) (whole - TWO_TO_THE_63) | Long.MIN_VALUE;
    }
    return to.clamp((long) whole);
  }

  /** Rounds to another format. A NaN keeps its payload only if either side is f64. */
  public static long convert(long bits, FloatFormat from, FloatFormat to, Rounding rounding) {
    if (from.isNaN(bits) && (from == FloatFormat.F64 || to == FloatFormat.F64)) {
      return to.carryNaN(from, bits);
    }
    return to.encode(from.decode(bits), rounding);
  }

  /** {@link #convert} from f32 to f64, on the host's own unit. */
  public static long singleToDouble(int bits) {
    float value = F32.value(bits);
    return Float.isNaN(value)
        ? FloatFormat.F64.carryNaN(FloatFormat.F32, bits)
        : Double.doubleToRawLongBits(value);
  }

  /** {@link #convert} from f64 to the nearest f32, on the host's own unit. */
  public static int doubleToSingle(long bits) {
    double value = F64.value(bits);
    return Double.isNaN(value)
        ? (int) FloatFormat.F32.carryNaN(FloatFormat.F64, bits)
        : Float.floatToRawIntBits((float) value);
  }

  /** Rounds to a whole number in the same format. */
  public static long toIntegral(long bits, FloatFormat format, Rounding rounding) {
    double whole = rounding.toIntegral(format.decode(bits));
    return format == FloatFormat.F64 ? F64.bits(whole, bits) : format.encode(whole);
  }
}
