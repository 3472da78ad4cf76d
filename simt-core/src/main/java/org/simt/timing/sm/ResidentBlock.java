package org.simt.timing.sm;

import org.simt.execute.warp.Block;

/** A block with the warp slots that it holds until its last warp has left. */
final class ResidentBlock {
  final ResidentGrid grid;
  final Block block;
  int blockSlot;
  long slots;
  int residentWarps;

  ResidentBlock(ResidentGrid grid, Block block) {
    this.grid = grid;
    this.block = block;
  }
}
