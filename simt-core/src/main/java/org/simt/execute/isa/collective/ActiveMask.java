package org.simt.execute.isa.collective;

import org.simt.execute.isa.Decoder;
import org.simt.execute.isa.Operation;
import org.simt.execute.isa.PtxType;
import org.simt.execute.warp.Warp;

/** {@code activemask}: the lanes that execute it together. It waits for nobody. */
public final class ActiveMask extends Operation {
  private final int result;

  private ActiveMask(int result) {
    this.result = result;
  }

  public static Operation decode(Decoder decoder) {
    decoder.type(PtxType.B32);
    decoder.expectOperands(1);
    return new ActiveMask(decoder.wordResult(decoder.operand(0)));
  }

  @Override
  public void execute(Warp warp, int lanes) {
    warp.registers().fillWord(result, lanes, lanes);
  }
}
