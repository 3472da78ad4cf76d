package org.simt.runtime;

import java.nio.ByteBuffer;
import org.simt.diagnostic.InvalidInputException;
import org.simt.memory.store.Allocation;

/**
 * A variable of a loaded module, or its whole constant bank. It has the name that it was declared
 * with, and lasts until the module is unloaded.
 *
 * @param start where it lies in the allocation
 */
record SymbolStorage(
    Context context, Allocation allocation, long start, long address, long sizeBytes, String name)
    implements Storage {
  @Override
  public Placement placement() {
    return Placement.DEVICE;
  }

  @Override
  public void rename(String newName) {
    throw refuse("renamed");
  }

  @Override
  public void suggestName(String newName) {}

  @Override
  public void write(long offset, ByteBuffer source) {
    allocation.write(start + offset, source);
  }

  @Override
  public void read(long offset, ByteBuffer target) {
    allocation.read(start + offset, target);
  }

  @Override
  public void clear() {
    if (sizeBytes == allocation.sizeBytes()) {
      allocation.clear();
    } else {
      write(0, ByteBuffer.allocate((int) sizeBytes));
    }
  }

  @Override
  public void mirror(Backing backing) {
    throw refuse("shared with the host");
  }

  @Override
  public void free() {
    release();
  }

  @Override
  public void release() {
    throw refuse("freed");
  }

  @Override
  public boolean isFreed() {
    return allocation.isFreed();
  }

  private InvalidInputException refuse(String action) {
    return new InvalidInputException(name + " is a module's variable, and cannot be " + action);
  }
}
