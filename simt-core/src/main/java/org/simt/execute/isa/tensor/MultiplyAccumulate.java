package org.simt.execute.isa.tensor;

import org.simt.execute.isa.Operation;
import org.simt.execute.warp.Registers;
import org.simt.execute.warp.Warp;

/** {@code D = A * B + C}, on fragments. */
final class MultiplyAccumulate extends Operation {
  private final Fragment d;
  private final Fragment a;
  private final Fragment b;
  private final Fragment c;
  private final Accumulation accumulation;

  MultiplyAccumulate(Fragment d, Fragment a, Fragment b, Fragment c, Accumulation accumulation) {
    this.d = d;
    this.a = a;
    this.b = b;
    this.c = c;
    this.accumulation = accumulation;
  }

  @Override
  public void execute(Warp warp, int lanes) {
    Registers registers = warp.registers();
    Workspace matrices = Workspace.get();
    a.unpack(registers, matrices.a);
    b.unpack(registers, matrices.b);
    c.unpack(registers, matrices.sums);
    accumulation.accumulate(matrices);
    d.pack(matrices.sums, registers, lanes);
  }
}
