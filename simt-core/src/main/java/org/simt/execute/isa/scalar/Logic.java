package org.simt.execute.isa.scalar;

import static org.simt.execute.warp.Lanes.COUNT;

import org.simt.execute.isa.Decoder;
import org.simt.execute.isa.Opcode;
import org.simt.execute.isa.Operation;
import org.simt.execute.isa.PtxType;

/** {@code and or xor not cnot}, of bits and of predicates. */
public final class Logic {
  private Logic() {}

  public static Operation decode(Decoder decoder) {
    Opcode opcode = decoder.opcode();
    if (opcode == Opcode.CNOT) {
      PtxType type = decoder.type(PtxType.B16, PtxType.B32, PtxType.B64);
      return LaneOperation.of(decoder, type, 1, (a, b, c) -> a == 0 ? 1 : 0);
    }
    PtxType type = decoder.type(PtxType.PRED, PtxType.B16, PtxType.B32, PtxType.B64);
    if (type == PtxType.PRED) {
      return PredicateOperation.of(decoder);
    }
    int sources = opcode == Opcode.NOT ? 1 : 2;
    return type == PtxType.B64
        ? WideOperation.of(decoder, type, sources, wideLoop(opcode))
        : WordOperation.of(decoder, type, sources, wordLoop(opcode, -1 >>> -type.bits()));
  }

  private static WordOperation.Loop wordLoop(Opcode opcode, int ones) {
    return switch (opcode) {
      case AND ->
          (d, a, b, c) -> {
            for (int i = 0; i < COUNT; i++) d[i] = a[i] & b[i];
          };
      case OR ->
          (d, a, b, c) -> {
            for (int i = 0; i < COUNT; i++) d[i] = a[i] | b[i];
          };
      case XOR ->
          (d, a, b, c) -> {
            for (int i = 0; i < COUNT; i++) d[i] = a[i] ^ b[i];
          };
      case NOT ->
          (d, a, b, c) -> {
            for (int i = 0; i < COUNT; i++) d[i] = ~a[i] & ones;
          };
      default -> throw opcode.unexpected();
    };
  }

  private static WideOperation.Loop wideLoop(Opcode opcode) {
    return switch (opcode) {
      case AND ->
          (d, a, b, c) -> {
            for (int i = 0; i < COUNT; i++) d[i] = a[i] & b[i];
          };
      case OR ->
          (d, a, b, c) -> {
            for (int i = 0; i < COUNT; i++) d[i] = a[i] | b[i];
          };
      case XOR ->
          (d, a, b, c) -> {
            for (int i = 0; i < COUNT; i++) d[i] = a[i] ^ b[i];
          };
      case NOT ->
          (d, a, b, c) -> {
            for (int i = 0; i < COUNT; i++) d[i] = ~a[i];
          };
      default -> throw opcode.unexpected();
    };
  }
}
