package org.simt.runtime;

import java.nio.ByteBuffer;
import org.simt.diagnostic.InvalidInputException;
import org.simt.source.link.Symbol;

/** A variable of a loaded module. It has the name that it was declared with, and is never freed. */
record SymbolStorage(Context context, Symbol symbol, String name) implements Storage {
  @Override
  public Placement placement() {
    return Placement.DEVICE;
  }

  @Override
  public void rename(String newName) {
    throw new InvalidInputException(name + " is a module's variable, and cannot be renamed");
  }

  @Override
  public void suggestName(String newName) {}

  @Override
  public long address() {
    return symbol.genericAddress();
  }

  @Override
  public long sizeBytes() {
    return symbol.sizeBytes();
  }

  @Override
  public void write(long offset, ByteBuffer source) {
    symbol.write(offset, source);
  }

  @Override
  public void read(long offset, ByteBuffer target) {
    symbol.read(offset, target);
  }

  @Override
  public void clear() {
    if (symbol instanceof Symbol.Global global) {
      global.allocation().clear();
    } else {
      write(0, ByteBuffer.allocate((int) sizeBytes()));
    }
  }

  @Override
  public void mirror(Backing backing) {
    if (!(symbol instanceof Symbol.Global global)) {
      throw new InvalidInputException(name + " is in constant memory, which the host cannot share");
    }
    global.allocation().mirror(backing::read, backing::write);
  }

  @Override
  public void free() {
    release();
  }

  @Override
  public void release() {
    throw new InvalidInputException(name + " is a module's variable, and cannot be freed");
  }

  @Override
  public boolean isFreed() {
    return false;
  }
}
