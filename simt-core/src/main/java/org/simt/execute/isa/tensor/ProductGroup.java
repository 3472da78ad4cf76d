package org.simt.execute.isa.tensor;

import org.simt.execute.isa.Decoder;
import org.simt.execute.isa.Opcode;
import org.simt.execute.warp.ExecutionListener;
import org.simt.execute.warp.Registers;
import org.simt.execute.warp.Timing;
import org.simt.execute.warp.Warp;

/** {@code wgmma.fence}, {@code commit_group} and {@code wait_group}. */
public final class ProductGroup extends WarpgroupOperation {
  private final Opcode opcode;
  private final int unfinished;

  public ProductGroup(Decoder decoder) {
    super(decoder);
    opcode = decoder.opcode();
    boolean waits = opcode == Opcode.WGMMA_WAIT_GROUP;
    decoder.expectOperands(waits ? 1 : 0);
    unfinished = waits ? (int) Math.min(decoder.literal(decoder.operand(0)), Integer.MAX_VALUE) : 0;
  }

  @Override
  void perform(Warp warp, Registers registers, int lanes) {
    if (!leads(lanes)) {
      return;
    }
    Timing timing = warp.processor().timing();
    ExecutionListener listener = warp.processor().listener();
    if (opcode == Opcode.WGMMA_COMMIT_GROUP) {
      timing.commitProducts();
      if (listener != null) {
        listener.productsCommitted(warp);
      }
    } else if (opcode == Opcode.WGMMA_WAIT_GROUP) {
      timing.awaitProducts(unfinished);
      if (listener != null) {
        listener.productsAwaited(warp, unfinished);
      }
    }
  }
}
