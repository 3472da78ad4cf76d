package org.simt.timing.sm;

/**
 * What the SM needs to know when a reply comes, packed into the int that travels with a request.
 */
final class ReplyTag {
  private static final int SLOT_BITS = 6;
  private static final int GROUP_BITS = Integer.numberOfTrailingZeros(CopyGroups.RING);

  private ReplyTag() {}

  static int of(int slot, int pc, int copyGroup) {
    return (((pc << GROUP_BITS) | copyGroup) << SLOT_BITS) | slot;
  }

  static int slot(int token) {
    return token & ((1 << SLOT_BITS) - 1);
  }

  static int copyGroup(int token) {
    return (token >>> SLOT_BITS) & (CopyGroups.RING - 1);
  }

  static int pc(int token) {
    return token >>> (SLOT_BITS + GROUP_BITS);
  }
}
