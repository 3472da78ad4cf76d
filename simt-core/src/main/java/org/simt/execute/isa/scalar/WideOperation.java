package org.simt.execute.isa.scalar;

import org.simt.execute.isa.Decoder;
import org.simt.execute.isa.Operation;
import org.simt.execute.isa.PtxType;
import org.simt.execute.warp.Registers;
import org.simt.execute.warp.Warp;

/** A common form from 64-bit values to another, with a lane loop of its own. */
final class WideOperation extends Operation {
  /** Computes all lanes. A source that is absent repeats {@code a}; {@code d} may be a source. */
  interface Loop {
    void run(long[] d, long[] a, long[] b, long[] c);
  }

  private final int d;
  private final int a;
  private final int b;
  private final int c;
  private final Loop loop;

  private WideOperation(Decoder decoder, PtxType type, int sources, Loop loop) {
    decoder.expectOperands(1 + sources);
    d = Result.of(decoder, type).row();
    a = decoder.wide(1, type);
    b = sources > 1 ? decoder.wide(2, type) : a;
    c = sources > 2 ? decoder.wide(3, type) : a;
    this.loop = loop;
  }

  /** An instruction whose operands all have one type. */
  static Operation of(Decoder decoder, PtxType type, int sources, Loop loop) {
    return new WideOperation(decoder, type, sources, loop);
  }

  @Override
  public void execute(Warp warp, int lanes) {
    Registers registers = warp.registers();
    loop.run(
        registers.wideTarget(d, lanes), registers.wide(a), registers.wide(b), registers.wide(c));
    registers.commitWide(d, lanes);
  }
}
