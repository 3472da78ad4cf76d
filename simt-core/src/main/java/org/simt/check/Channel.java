package org.simt.check;

/**
 * What tells threads that asynchronous operations have completed: an mbarrier, a thread's groups of
 * bulk copies, or a warpgroup's groups of products. It has a time of its own, which a wait puts in
 * its thread's clock. An operation precedes only those who know of that time, however early the
 * simulator moved its values.
 */
final class Channel {
  /** A kind of channel, in a message's words. */
  enum Kind {
    MBARRIER(
        "an asynchronous copy",
        "wait on the copy's mbarrier first, for the phase that counts its bytes"),
    BULK_GROUPS(
        "a bulk copy",
        "have the copy's thread commit it and wait with cp.async.bulk.wait_group first (.read frees only the source), and other threads then wait for that thread"),
    PRODUCTS(
        "a wgmma",
        "commit the wgmma and wait for it with wgmma.wait_group before its tiles are released or written");

    final String operation;
    final String remedy;

    Kind(String operation, String remedy) {
      this.operation = operation;
      this.remedy = remedy;
    }
  }

  /**
   * The number of all those that a block has beyond what stamps can name. Their operations have
   * time zero, and so precede everything.
   */
  static final int UNNAMED = Stamps.MAX_CHANNELS - 1;

  final long block;
  final int number;

  /** The copies that an mbarrier has been given, or the groups that a thread has committed. */
  int time;

  /** A stamp of the thread that started its latest operation, from that moment. */
  long lastStart = Stamps.NONE;

  Channel(long block, int number) {
    this.block = block;
    this.number = number;
  }
}
