package org.simt.execute.isa.memory;

import org.simt.execute.isa.Decoder;
import org.simt.execute.isa.Operation;
import org.simt.execute.isa.PtxType;
import org.simt.execute.warp.Registers;
import org.simt.execute.warp.Space;
import org.simt.execute.warp.Warp;

/** {@code isspacep}: whether a generic address lies in a space's window. */
public final class SpaceQuery extends Operation {
  private final Space space;
  private final int result;
  private final int source;

  public SpaceQuery(Decoder decoder) {
    Space named = decoder.anySpace();
    if (named == null) {
      throw decoder.refuse("it needs a state space");
    }
    space = named;
    decoder.expectOperands(2);
    result = decoder.predicateResult(decoder.operand(0));
    source = decoder.wide(1, PtxType.U64);
  }

  @Override
  public void execute(Warp warp, int lanes) {
    Registers registers = warp.registers();
    long[] addresses = registers.wide(source);
    int inside = AccessSite.lanesIn(space, addresses, 0, lanes);
    if (space == Space.GLOBAL) {
      // PTX puts the window of kernel parameters within that of global memory.
      inside |= AccessSite.lanesIn(Space.PARAMETER, addresses, 0, lanes);
    }
    registers.setPredicate(result, inside, lanes);
  }
}
