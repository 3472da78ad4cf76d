package org.simt.execute.isa.texture;

import org.simt.execute.isa.Decoder;
import org.simt.execute.isa.Operation;
import org.simt.execute.isa.PtxType;
import org.simt.execute.warp.Lanes;
import org.simt.execute.warp.Warp;

/**
 * {@code istypep}, which tests one of the top three bits of a reference. An object's handle has
 * none of them.
 */
public final class ReferenceKind extends Operation {
  private final int bit;
  private final int result;
  private final int handle;

  public ReferenceKind(Decoder decoder) {
    bit =
        switch (decoder.require("texref", "samplerref", "surfref")) {
          case "texref" -> 61;
          case "samplerref" -> 62;
          default -> 63;
        };
    decoder.expectOperands(2);
    result = decoder.predicateResult(decoder.operand(0));
    handle = decoder.wide(1, PtxType.U64);
  }

  @Override
  public void execute(Warp warp, int lanes) {
    long[] handles = warp.registers().wide(handle);
    int set = 0;
    for (int lane = 0; lane < Lanes.COUNT; lane++) {
      set |= (int) (handles[lane] >>> bit & 1) << lane;
    }
    warp.registers().setPredicate(result, set, lanes);
  }
}
