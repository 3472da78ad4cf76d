package org.simt.execute.isa.scalar;

import static org.simt.execute.warp.Lanes.COUNT;

import org.simt.execute.isa.Decoder;
import org.simt.execute.isa.Operation;
import org.simt.execute.isa.PtxType;

/** {@code and or xor not cnot}, of bits and of predicates. */
final class Logic {
  private Logic() {}

  static Operation decode(Decoder decoder) {
    String name = decoder.name();
    if (name.equals("cnot")) {
      PtxType type = decoder.type(PtxType.B16, PtxType.B32, PtxType.B64);
      return LaneOperation.of(decoder, type, 1, (a, b, c) -> a == 0 ? 1 : 0);
    }
    PtxType type = decoder.type(PtxType.PRED, PtxType.B16, PtxType.B32, PtxType.B64);
    if (type == PtxType.PRED) {
      return PredicateOperation.of(decoder);
    }
    int sources = name.equals("not") ? 1 : 2;
    return type == PtxType.B64
        ? WideOperation.of(decoder, type, sources, wideLoop(name))
        : WordOperation.of(decoder, type, sources, wordLoop(name, -1 >>> -type.bits()));
  }

  private static WordOperation.Loop wordLoop(String name, int ones) {
    return switch (name) {
      case "and" ->
          (d, a, b, c) -> {
            for (int i = 0; i < COUNT; i++) d[i] = a[i] & b[i];
          };
      case "or" ->
          (d, a, b, c) -> {
            for (int i = 0; i < COUNT; i++) d[i] = a[i] | b[i];
          };
      case "xor" ->
          (d, a, b, c) -> {
            for (int i = 0; i < COUNT; i++) d[i] = a[i] ^ b[i];
          };
      default ->
          (d, a, b, c) -> {
            for (int i = 0; i < COUNT; i++) d[i] = ~a[i] & ones;
          };
    };
  }

  private static WideOperation.Loop wideLoop(String name) {
    return switch (name) {
      case "and" ->
          (d, a, b, c) -> {
            for (int i = 0; i < COUNT; i++) d[i] = a[i] & b[i];
          };
      case "or" ->
          (d, a, b, c) -> {
            for (int i = 0; i < COUNT; i++) d[i] = a[i] | b[i];
          };
      case "xor" ->
          (d, a, b, c) -> {
            for (int i = 0; i < COUNT; i++) d[i] = a[i] ^ b[i];
          };
      default ->
          (d, a, b, c) -> {
            for (int i = 0; i < COUNT; i++) d[i] = ~a[i];
          };
    };
  }
}
