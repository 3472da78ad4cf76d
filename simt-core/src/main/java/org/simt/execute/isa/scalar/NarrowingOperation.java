package org.simt.execute.isa.scalar;

import org.simt.execute.isa.Operation;
import org.simt.execute.warp.Registers;
import org.simt.execute.warp.Warp;

/** A common form from a 64-bit value to a word, with a lane loop of its own. */
final class NarrowingOperation extends Operation {
  /** Computes all lanes. */
  interface Loop {
    void run(int[] d, long[] a);
  }

  private final int d;
  private final int a;
  private final Loop loop;

  NarrowingOperation(Result d, Source a, Loop loop) {
    this.d = d.row();
    this.a = a.row();
    this.loop = loop;
  }

  @Override
  public void execute(Warp warp, int lanes) {
    Registers registers = warp.registers();
    loop.run(registers.wordTarget(d, lanes), registers.wide(a));
    registers.commitWord(d, lanes);
  }
}
