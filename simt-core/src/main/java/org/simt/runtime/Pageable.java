package org.simt.runtime;

import java.nio.ByteBuffer;

/** Memory of the client that no GPU can address, which the driver stages piece by piece. */
@FunctionalInterface
public interface Pageable {
  /**
   * Fills one little-endian piece, up to its limit, for a copy to a GPU; or takes its bytes, for a
   * copy from one. Every piece but the last is a multiple of eight bytes.
   */
  void stage(long offsetBytes, ByteBuffer piece);
}
