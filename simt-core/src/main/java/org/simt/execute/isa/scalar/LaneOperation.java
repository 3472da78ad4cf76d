package org.simt.execute.isa.scalar;

import java.util.Arrays;
import org.simt.execute.isa.Decoder;
import org.simt.execute.isa.Operation;
import org.simt.execute.isa.PtxType;
import org.simt.execute.warp.Lanes;
import org.simt.execute.warp.Registers;
import org.simt.execute.warp.Warp;

/** The one loop that all rare forms share: it calls a formula for each active lane. */
final class LaneOperation extends Operation {
  /**
   * One lane's result. Sources come extended with zeros, and one that is absent repeats {@code a}.
   */
  interface Formula {
    long of(long a, long b, long c);
  }

  private final Result d;
  private final Source a;
  private final Source b;
  private final Source c;
  private final Formula formula;

  LaneOperation(Result d, Source a, Source b, Source c, Formula formula) {
    this.d = d;
    this.a = a;
    this.b = b;
    this.c = c;
    this.formula = formula;
  }

  /** An instruction whose operands have these types, the result's first. */
  static Operation typed(Decoder decoder, Formula formula, PtxType... types) {
    decoder.expectOperands(types.length);
    Source a = Source.of(decoder, 1, types[1]);
    Source b = types.length > 2 ? Source.of(decoder, 2, types[2]) : a;
    Source c = types.length > 3 ? Source.of(decoder, 3, types[3]) : a;
    return new LaneOperation(Result.of(decoder, types[0]), a, b, c, formula);
  }

  /** An instruction whose operands all have one type. The halves of a pair are computed apart. */
  static Operation of(Decoder decoder, PtxType type, int sources, Formula formula) {
    PtxType[] types = new PtxType[1 + sources];
    Arrays.fill(types, type);
    return typed(decoder, Types.isPair(type) ? onEachHalf(formula) : formula, types);
  }

  private static Formula onEachHalf(Formula half) {
    return (a, b, c) ->
        (half.of(a & 0xffff, b & 0xffff, c & 0xffff) & 0xffff)
            | (half.of(a >>> 16, b >>> 16, c >>> 16) << 16);
  }

  @Override
  public void execute(Warp warp, int lanes) {
    Registers registers = warp.registers();
    for (int rest = lanes; rest != 0; rest &= rest - 1) {
      int lane = Lanes.first(rest);
      d.set(
          registers,
          lane,
          formula.of(a.in(registers, lane), b.in(registers, lane), c.in(registers, lane)));
    }
  }
}
