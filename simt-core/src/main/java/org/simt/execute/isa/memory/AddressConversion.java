package org.simt.execute.isa.memory;

import org.simt.execute.isa.Decoder;
import org.simt.execute.isa.Operation;
import org.simt.execute.isa.PtxType;
import org.simt.execute.isa.SpaceName;
import org.simt.execute.warp.Block;
import org.simt.execute.warp.Cluster;
import org.simt.execute.warp.Lanes;
import org.simt.execute.warp.Registers;
import org.simt.execute.warp.Space;
import org.simt.execute.warp.Warp;

/** {@code cvta}: between an address in a space and a generic one. */
public final class AddressConversion extends Operation {
  private final int result;
  private final int source;
  private final long displacement;
  private final boolean isShared;

  /** Whether the result means the same to all blocks of a cluster. */
  private final boolean tags;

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
    isShared = space == Space.SHARED;
    tags = !toSpace || decoder.form().spaceName() == SpaceName.SHARED_CLUSTER;
  }

  @Override
  public void execute(Warp warp, int lanes) {
    Registers registers = warp.registers();
    long[] addresses = registers.wide(source);
    long[] target = registers.wideTarget(result, lanes);
    for (int lane = 0; lane < Lanes.COUNT; lane++) {
      target[lane] = addresses[lane] + displacement;
    }
    if (isShared && warp.block().cluster().size() > 1) {
      retag(warp.block(), target);
    }
    registers.commitWide(result, lanes);
  }

  /** Gives addresses in the block's own memory its tag, or takes that off. */
  private void retag(Block block, long[] addresses) {
    for (int lane = 0; lane < Lanes.COUNT; lane++) {
      int address = (int) addresses[lane];
      if (block.rankOf(address) == block.rank()) {
        int offset = Cluster.offsetOf(address);
        addresses[lane] += (tags ? block.addressIn(block.rank(), offset) : offset) - address;
      }
    }
  }
}
