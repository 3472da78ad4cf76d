package org.simt.runtime;

import java.nio.ByteBuffer;

/**
 * Where the bytes of a {@linkplain Region#mirror mirrored} allocation really live. It is called by
 * one thread at a time, which may be any that simulates. What it throws ends the simulation.
 */
public interface Backing {
  /** Fills the remainder of {@code target} with the bytes at an offset into the allocation. */
  void read(long offset, ByteBuffer target);

  /** Stores the remaining bytes of {@code source} at an offset into the allocation. */
  void write(long offset, ByteBuffer source);

  /** Whether nothing else can write them just now, so that bytes may be read and written back. */
  default boolean isStill() {
    return false;
  }
}
