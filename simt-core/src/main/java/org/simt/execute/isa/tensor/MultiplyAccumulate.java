package org.simt.execute.isa.tensor;

import org.jspecify.annotations.Nullable;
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
  private final @Nullable Sparsity sparsity;

  MultiplyAccumulate(
      Fragment d,
      Fragment a,
      Fragment b,
      Fragment c,
      Accumulation accumulation,
      @Nullable Sparsity sparsity) {
    this.d = d;
    this.a = a;
    this.b = b;
    this.c = c;
    this.accumulation = accumulation;
    this.sparsity = sparsity;
  }

  @Override
  public void execute(Warp warp, int lanes) {
    Registers registers = warp.registers();
    Workspace matrices = Workspace.get();
    a.unpack(registers, matrices.a);
    if (sparsity != null) {
      sparsity.expand(registers, matrices);
    }
    b.unpack(registers, matrices.b);
    c.unpack(registers, matrices.sums);
    accumulation.accumulate(matrices);
    d.pack(matrices.sums, registers, lanes);
  }
}
