package org.simt.execute.warp;

/**
 * What asynchronous operations do to an {@code mbarrier} once they have completed. Their warp has
 * gone on by then, and may have exited, so a signal reads no register.
 */
@FunctionalInterface
public interface Signal {
  /**
   * Acts on a shared::cluster address of the warp that asked for it.
   *
   * @param lane the one to name in a fault
   */
  void send(Warp warp, int lane, int address, int amount);
}
