package org.simt.execute.isa.control;

import org.simt.diagnostic.Finding;
import org.simt.execute.isa.Decoder;
import org.simt.execute.warp.Lanes;
import org.simt.execute.warp.Warp;

/**
 * {@code trap}, and {@code brkpt} with no debugger to stop in. The compiler adds {@code
 * trap.alloca} where a function may take more of its stack than it has.
 */
public final class Trap extends ControlOperation {
  /** What one call of a function may take with {@code alloca}: four times CUDA's default stack. */
  public static final int ALLOCA_BYTES = 4096;

  private final String what;

  public Trap(Decoder decoder) {
    what =
        decoder.take("alloca")
            ? "overflows its stack: a function may take " + ALLOCA_BYTES + " bytes with alloca"
            : "executes a trap";
  }

  @Override
  public void execute(Warp warp, int lanes) {
    if (lanes != 0) {
      warp.fault(Finding.Kind.TRAP, Lanes.first(lanes), what);
      warp.exit(lanes);
    }
  }
}
