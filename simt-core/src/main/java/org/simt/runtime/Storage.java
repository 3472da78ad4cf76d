package org.simt.runtime;

import java.nio.ByteBuffer;

/** The bytes behind a region and all of its parts: an allocation, or a module's variable. */
sealed interface Storage permits AllocatedStorage, SymbolStorage {
  Context context();

  Placement placement();

  String name();

  void rename(String name);

  /** Renames the storage unless the user or its module named it. */
  void suggestName(String name);

  /** Returns the address that a kernel uses for the first byte. */
  long address();

  long sizeBytes();

  void write(long offset, ByteBuffer source);

  void read(long offset, ByteBuffer target);

  /** Sets every byte to zero. */
  void clear();

  /** Gives the bytes over to a backing. */
  void mirror(Backing backing);

  /** Waits for all work, and frees the bytes. */
  void free();

  /** Frees the bytes at once. */
  void release();

  boolean isFreed();
}
