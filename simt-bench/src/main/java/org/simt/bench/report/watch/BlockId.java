package org.simt.bench.report.watch;

import org.simt.observe.BlockEvent;

/** A block of a launch, whose threads may have launched more grids. */
record BlockId(long grid, long block) {
  static BlockId of(BlockEvent event) {
    return new BlockId(event.grid(), event.block());
  }
}
