package org.simt.execute.isa.control;

import org.simt.execute.warp.Warp;

/** {@code exit}: the lanes' threads end. */
public final class Exit extends ControlOperation {
  private final boolean written;

  /** An exit; {@code written} if it stands for a conditional branch of the source. */
  public Exit(boolean written) {
    this.written = written;
  }

  @Override
  public void execute(Warp warp, int lanes) {
    if (written) {
      warp.countWrittenBranch(warp.activeLanes(), lanes);
    }
    if (lanes != 0) {
      warp.exit(lanes);
    }
  }
}
