package org.simt.bench.report.watch;

import org.simt.observe.WarpEvent;

/**
 * A warp of a grid.
 *
 * @param block its block's number, with x running fastest
 * @param warp its number in the block
 */
public record WarpId(long block, int warp) {
  static WarpId of(WarpEvent event) {
    return new WarpId(event.block(), event.warp());
  }

  boolean is(WarpEvent event) {
    return block == event.block() && warp == event.warp();
  }
}
