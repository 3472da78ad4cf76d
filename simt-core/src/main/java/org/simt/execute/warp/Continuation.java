package org.simt.execute.warp;

/** The second half of an instruction that waits for other threads. */
public interface Continuation {
  /**
   * Writes the results of {@code lanes}, now that all whom they waited for have come.
   *
   * @param registers the frame of those lanes, which need not be the running path's
   */
  void complete(Warp warp, Registers registers, int lanes);
}
