package org.simt.execute.isa.memory;

import org.simt.execute.isa.Decoder;
import org.simt.execute.isa.Operation;
import org.simt.execute.isa.PtxType;
import org.simt.execute.warp.Lanes;
import org.simt.execute.warp.Registers;
import org.simt.execute.warp.Space;
import org.simt.execute.warp.Warp;

/** {@code cvta}: between an address in a space and a generic one. */
public final class AddressConversion extends Operation {
  private final int result;
  private final int source;
  private final long displacement;

  public AddressConversion(Decoder decoder) {
    boolean toSpace = decoder.take("to");
    Space space = decoder.anySpace();
    if (space == null) {
      throw decoder.refuse("it needs a state space");
    }
    decoder.expectOperands(2);
    source = decoder.wide(1, decoder.type(PtxType.U64));
    result = decoder.wideResult(decoder.operand(0));
    displacement = toSpace ? -space.windowBase() : space.windowBase();
  }

  @Override
  public void execute(Warp warp, int lanes) {
    Registers registers = warp.registers();
    long[] addresses = registers.wide(source);
    long[] target = registers.wideTarget(result, lanes);
    for (int lane = 0; lane < Lanes.COUNT; lane++) {
      target[lane] = addresses[lane] + displacement;
    }
    registers.commitWide(result, lanes);
  }
}
