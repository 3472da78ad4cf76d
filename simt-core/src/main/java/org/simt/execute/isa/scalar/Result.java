package org.simt.execute.isa.scalar;

import org.simt.execute.isa.Decoder;
import org.simt.execute.isa.Operand;
import org.simt.execute.isa.PtxType;
import org.simt.execute.warp.Registers;

/** A destination register of either width. */
record Result(int row, int bits) {
  /** The first operand, whose register must have exactly the size of its type. */
  static Result of(Decoder decoder, PtxType type) {
    return of(decoder, decoder.operand(0), type);
  }

  static Result of(Decoder decoder, Operand operand, PtxType type) {
    Result result = atLeast(decoder, operand, type);
    if (result.bits != type.bits()) {
      throw decoder.refuse(
          "a " + result.bits + "-bit register cannot take a result of type ." + type);
    }
    return result;
  }

  /** A register that may be wider than its type. */
  static Result atLeast(Decoder decoder, Operand operand, PtxType type) {
    Operand.Register register = decoder.register(operand);
    if (register.bits() < type.bits()) {
      throw decoder.refuse("a " + register.bits() + "-bit register is too small for type ." + type);
    }
    return new Result(register.index(), register.bits());
  }

  boolean isWide() {
    return bits == Long.SIZE;
  }

  /** Gives one lane as much of a value as the register holds. */
  void set(Registers registers, int lane, long value) {
    if (isWide()) {
      registers.wide(row)[lane] = value;
    } else {
      registers.word(row)[lane] = (int) value & (-1 >>> -bits);
    }
  }
}
