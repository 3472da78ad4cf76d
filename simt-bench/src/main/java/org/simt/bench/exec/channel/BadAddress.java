package org.simt.bench.exec.channel;

/** The program has passed a pointer to memory that it does not have, or may not write. */
public final class BadAddress extends RuntimeException {
  private static final long serialVersionUID = 1;

  BadAddress(long address) {
    super("the program has no usable memory at 0x" + Long.toHexString(address), null, false, false);
  }
}
