package org.simt.execute.isa.scalar;

import static org.simt.execute.isa.PtxType.B16;
import static org.simt.execute.isa.PtxType.B32;
import static org.simt.execute.isa.PtxType.B64;
import static org.simt.execute.isa.PtxType.S16;
import static org.simt.execute.isa.PtxType.S32;
import static org.simt.execute.isa.PtxType.S64;
import static org.simt.execute.isa.PtxType.U16;
import static org.simt.execute.isa.PtxType.U32;
import static org.simt.execute.isa.PtxType.U64;

import org.simt.execute.isa.Decoder;
import org.simt.execute.isa.PtxType;
import org.simt.execute.isa.arithmetic.IntegerFormat;

/** The groups of types that instructions take, and the arithmetic that goes with each type. */
final class Types {
  private Types() {}

  /** Takes an integer type of 16, 32 or 64 bits. */
  static PtxType integer(Decoder decoder) {
    return decoder.type(U16, U32, U64, S16, S32, S64);
  }

  /** Takes a type that a register can be declared with. */
  static PtxType fundamental(Decoder decoder) {
    return decoder.type(B16, B32, B64, U16, U32, U64, S16, S32, S64, PtxType.F32, PtxType.F64);
  }

  /** Takes a floating-point type that has arithmetic. */
  static PtxType floating(Decoder decoder) {
    return decoder.type(
        PtxType.F32, PtxType.F64, PtxType.F16, PtxType.F16X2, PtxType.BF16, PtxType.BF16X2);
  }

  /** Whether the type is two 16-bit values in a word. */
  static boolean isPair(PtxType type) {
    return type == PtxType.F16X2
        || type == PtxType.BF16X2
        || type == PtxType.S16X2
        || type == PtxType.U16X2;
  }

  /** The format of each element of an integer or bit type. */
  static IntegerFormat integerFormat(PtxType type) {
    return IntegerFormat.of(isPair(type) ? 16 : type.bits(), type.isSigned());
  }

  /** Takes {@code .ftz} if the type is one that can flush subnormals. */
  static boolean flushes(Decoder decoder, PtxType type) {
    return (type == PtxType.F32 || type == PtxType.F16 || type == PtxType.F16X2)
        && decoder.take("ftz");
  }
}
