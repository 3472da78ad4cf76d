package org.simt.execute.tensormap;

import java.util.Locale;
import org.simt.diagnostic.InvalidInputException;

/** The type of a tensor's elements, in the order of the hardware's codes, which are PTX's too. */
public enum Element {
  U8(1, 0),
  U16(2, 1),
  U32(4, 2),
  S32(4, 3),
  U64(8, 4),
  S64(8, 5),
  F16(2, 6),
  F32(4, 7),
  F32_FTZ(4, 10),
  F64(8, 8),
  BF16(2, 9),
  TF32(4, 11),
  TF32_FTZ(4, 12);

  private final int bytes;
  private final int driverCode;

  Element(int bytes, int driverCode) {
    this.bytes = bytes;
    this.driverCode = driverCode;
  }

  /** The element that a {@code CUtensorMapDataType} names. */
  public static Element ofDriverCode(int code) {
    for (Element element : values()) {
      if (element.driverCode == code) {
        return element;
      }
    }
    throw new InvalidInputException(
        "tensor map: data type " + code + " is not one of sm_90's, which are 0 to 12");
  }

  public int bytes() {
    return bytes;
  }

  public boolean isFloat() {
    return compareTo(F16) >= 0;
  }

  /** Whether a load rounds it to ten bits of mantissa. */
  public boolean isTf32() {
    return this == TF32 || this == TF32_FTZ;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '.');
  }
}
