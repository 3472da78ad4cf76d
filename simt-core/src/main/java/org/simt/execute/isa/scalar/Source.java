package org.simt.execute.isa.scalar;

import org.simt.execute.isa.Decoder;
import org.simt.execute.isa.Operand;
import org.simt.execute.isa.PtxType;
import org.simt.execute.warp.Registers;

/**
 * A source operand of either width.
 *
 * @param row as {@link Registers#word} or {@link Registers#wide} takes it
 * @param mask the bits that belong to the operand's type
 */
record Source(int row, boolean isWide, long mask) {
  /** An operand whose register has exactly the size of its type, as most instructions demand. */
  static Source of(Decoder decoder, int position, PtxType type) {
    return of(decoder, decoder.operand(position), type);
  }

  static Source of(Decoder decoder, Operand operand, PtxType type) {
    if (operand instanceof Operand.Register register && register.bits() != type.bits()) {
      throw decoder.refuse(
          "a " + register.bits() + "-bit register cannot be an operand of type ." + type);
    }
    return lowBitsOf(decoder, operand, type);
  }

  /** An operand whose register may be wider than its type. */
  static Source lowBitsOf(Decoder decoder, Operand operand, PtxType type) {
    int bits = operand instanceof Operand.Register register ? register.bits() : type.bits();
    if (bits < type.bits()) {
      throw decoder.refuse("a " + bits + "-bit register is too small for type ." + type);
    }
    boolean isWide = bits == Long.SIZE;
    int row = isWide ? decoder.wide(operand, type) : decoder.word(operand, type);
    return new Source(row, isWide, -1L >>> -type.bits());
  }

  /** One lane's value, extended with zeros. */
  long in(Registers registers, int lane) {
    return (isWide ? registers.wide(row)[lane] : registers.word(row)[lane]) & mask;
  }
}
