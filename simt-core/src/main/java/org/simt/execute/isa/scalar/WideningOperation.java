package org.simt.execute.isa.scalar;

import org.jspecify.annotations.Nullable;
import org.simt.execute.isa.Operation;
import org.simt.execute.warp.Registers;
import org.simt.execute.warp.Warp;

/**
 * A common form from words, and perhaps one 64-bit value, to 64 bits, with a lane loop of its own.
 */
final class WideningOperation extends Operation {
  /** Computes all lanes. {@code d} may be {@code wide}. */
  interface Loop {
    void run(long[] d, int[] a, int[] b, long[] wide);
  }

  private final int d;
  private final int a;
  private final int b;
  private final int wide;
  private final Loop loop;

  WideningOperation(Result d, Source a, Source b, @Nullable Source wide, Loop loop) {
    this.d = d.row();
    this.a = a.row();
    this.b = b.row();
    this.wide = wide == null ? d.row() : wide.row();
    this.loop = loop;
  }

  @Override
  public void execute(Warp warp, int lanes) {
    Registers registers = warp.registers();
    loop.run(
        registers.wideTarget(d, lanes), registers.word(a), registers.word(b), registers.wide(wide));
    registers.commitWide(d, lanes);
  }
}
