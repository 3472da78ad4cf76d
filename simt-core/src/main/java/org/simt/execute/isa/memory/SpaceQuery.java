package org.simt.execute.isa.memory;

import org.simt.execute.isa.Decoder;
import org.simt.execute.isa.Operation;
import org.simt.execute.isa.PtxType;
import org.simt.execute.isa.SpaceName;
import org.simt.execute.warp.Block;
import org.simt.execute.warp.Lanes;
import org.simt.execute.warp.Registers;
import org.simt.execute.warp.Space;
import org.simt.execute.warp.Warp;

/** {@code isspacep}: whether a generic address lies in a space's window. */
public final class SpaceQuery extends Operation {
  private final Space space;
  private final boolean ownBlockOnly;
  private final int result;
  private final int source;

  public SpaceQuery(Decoder decoder) {
    Space named = decoder.anySpace();
    if (named == null) {
      throw decoder.refuse("it needs a state space");
    }
    space = named;
    ownBlockOnly = space == Space.SHARED && decoder.form().spaceName() != SpaceName.SHARED_CLUSTER;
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
    Block block = warp.block();
    for (int lane = 0; ownBlockOnly && block.cluster().size() > 1 && lane < Lanes.COUNT; lane++) {
      inside &= block.rankOf((int) addresses[lane]) == block.rank() ? Lanes.ALL : ~(1 << lane);
    }
    registers.setPredicate(result, inside, lanes);
  }
}
