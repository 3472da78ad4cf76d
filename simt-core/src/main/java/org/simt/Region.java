package org.simt;

import java.nio.ByteBuffer;
import org.simt.diagnostic.InvalidInputException;
import org.simt.runtime.system.Device;
import org.simt.runtime.system.Span;
import org.simt.runtime.system.Transfer;

/** The part of a storage that one device array covers. */
record Region(Storage storage, long offsetBytes, long sizeBytes) {
  /** Bytes are copied in chunks that stay in the host's cache. */
  static final int CHUNK_BYTES = 1 << 16;

  static Region of(Storage storage) {
    return new Region(storage, 0, storage.sizeBytes());
  }

  long address() {
    return storage.address() + offsetBytes;
  }

  Span span() {
    return new Span(address(), sizeBytes);
  }

  /** This region as one end of a copy. Unified memory is taken to be where its first page is. */
  Transfer.End end() {
    Gpu gpu = storage.gpu();
    Device home =
        switch (storage.placement()) {
          case DEVICE -> gpu.device();
          case PINNED -> null;
          case UNIFIED -> gpu.host().driver.unified().ownerOf(address());
        };
    return new Transfer.End(home, span());
  }

  /** Copies the bytes to a region of the same size, in no time. */
  void copyTo(Region target) {
    ByteBuffer chunk = ByteBuffer.allocate((int) Math.min(CHUNK_BYTES, sizeBytes));
    for (long done = 0; done < sizeBytes; done += CHUNK_BYTES) {
      int bytes = (int) Math.min(CHUNK_BYTES, sizeBytes - done);
      storage.read(offsetBytes + done, chunk.clear().limit(bytes));
      target.storage.write(target.offsetBytes + done, chunk.flip());
    }
  }

  boolean isWhole() {
    return sizeBytes == storage.sizeBytes();
  }

  /** Returns the storage, unless it is gone. */
  Storage liveStorage() {
    storage.gpu().requireOpen();
    if (storage.isFreed()) {
      throw new InvalidInputException(storage.name() + " has been freed");
    }
    return storage;
  }
}
