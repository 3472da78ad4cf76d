package org.simt.timing.sm;

/**
 * What the SM needs to know when a reply comes, packed into the int that travels with a request:
 * the warp's slot, and either the instruction's pc or an asynchronous copy's batch.
 */
final class ReplyTag {
  private static final int SLOT_BITS = 6;
  private static final int COPY = 1 << SLOT_BITS;

  private ReplyTag() {}

  static int ofResult(int slot, int pc) {
    return (pc << (SLOT_BITS + 1)) | slot;
  }

  static int ofCopy(int slot, int batch) {
    return ofResult(slot, batch) | COPY;
  }

  static int slot(int tag) {
    return tag & (COPY - 1);
  }

  static boolean isCopy(int tag) {
    return (tag & COPY) != 0;
  }

  static int pcOrBatch(int tag) {
    return tag >>> (SLOT_BITS + 1);
  }
}
