package org.simt.execute.isa.scalar;

import org.simt.execute.isa.Decoder;
import org.simt.execute.isa.Opcode;
import org.simt.execute.isa.Operation;
import org.simt.execute.warp.Registers;
import org.simt.execute.warp.Warp;

/** {@code and or xor not mov} of predicates. */
final class PredicateOperation extends Operation {
  private final Connective connective;
  private final int d;
  private final int a;
  private final int b;

  private PredicateOperation(Decoder decoder) {
    boolean unary = decoder.is(Opcode.MOV) || decoder.is(Opcode.NOT);
    decoder.expectOperands(unary ? 2 : 3);
    // A move is "and true", and a negation "xor true".
    connective =
        switch (decoder.opcode()) {
          case AND, MOV -> Connective.AND;
          case OR -> Connective.OR;
          case XOR, NOT -> Connective.XOR;
          default -> throw decoder.opcode().unexpected();
        };
    d = decoder.predicateResult(decoder.operand(0));
    a = decoder.predicate(decoder.operand(1));
    b = unary ? Registers.TRUE : decoder.predicate(decoder.operand(2));
  }

  static Operation of(Decoder decoder) {
    return new PredicateOperation(decoder);
  }

  @Override
  public void execute(Warp warp, int lanes) {
    Registers registers = warp.registers();
    registers.setPredicate(
        d, connective.combine(registers.predicate(a), registers.predicate(b)), lanes);
  }
}
