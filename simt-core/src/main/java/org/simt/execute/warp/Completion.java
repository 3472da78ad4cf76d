package org.simt.execute.warp;

/** The part of a memory operation that yields its result, and may have to wait for the boundary. */
public interface Completion {
  /**
   * Gives the access's lanes their result.
   *
   * @param registers the frame that issued the access, which need no longer be the running path's
   */
  void complete(Warp warp, Registers registers, MemoryAccess access);
}
