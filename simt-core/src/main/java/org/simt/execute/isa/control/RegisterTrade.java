package org.simt.execute.isa.control;

import org.simt.diagnostic.Finding;
import org.simt.execute.isa.Decoder;
import org.simt.execute.isa.Operation;
import org.simt.execute.warp.Lanes;
import org.simt.execute.warp.RegisterPool;
import org.simt.execute.warp.Warp;

/**
 * {@code setmaxnreg}. The compiler adds an operand: the registers that each thread starts with. No
 * value depends on it, but a warp that asks for more than its block's pool has must wait.
 */
public final class RegisterTrade extends Operation {
  private final boolean increases;
  private final int registers;
  private final int atEntry;

  public RegisterTrade(Decoder decoder) {
    increases = decoder.require("inc", "dec").equals("inc");
    decoder.require("sync");
    decoder.require("aligned");
    decoder.require("u32");
    registers = (int) decoder.literal(decoder.operand(0));
    atEntry = (int) decoder.literal(decoder.operand(decoder.operandCount() - 1));
  }

  @Override
  public void execute(Warp warp, int lanes) {
    if (lanes == 0) {
      return;
    }
    RegisterPool pool = warp.block().registerPool(atEntry);
    int held = pool.heldBy(warp);
    if (increases ? registers < held : registers > held) {
      warp.fault(
          Finding.Kind.TRAP,
          Lanes.first(lanes),
          "has %d registers, which setmaxnreg.%s cannot make %d; use .%s"
              .formatted(held, increases ? "inc" : "dec", registers, increases ? "dec" : "inc"));
    } else {
      pool.resize(warp, lanes, registers);
    }
  }

  @Override
  public Kind kind() {
    return Kind.CONTROL;
  }
}
