package org.simt.runtime.argument;

import org.simt.execute.isa.arithmetic.FloatFormat;

/** The 16-bit floats, for which Java has no type. */
public enum HalfFormat {
  F16(FloatFormat.F16),
  BF16(FloatFormat.BF16);

  private final FloatFormat format;

  HalfFormat(FloatFormat format) {
    this.format = format;
  }

  /** Returns the bits of the nearest value; of two, the even one. */
  public short encode(double value) {
    return (short) format.encode(value);
  }

  public float decode(short bits) {
    return (float) format.decode(bits);
  }
}
