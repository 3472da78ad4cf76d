package org.simt.runtime;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Objects;
import org.simt.diagnostic.InvalidInputException;
import org.simt.memory.store.Span;
import org.simt.runtime.system.Device;
import org.simt.runtime.system.Transfer;

/**
 * A range of addresses within one allocation, or within one variable of a module.
 *
 * <p>Its reads, writes and fills are those of CUDA's default stream: they wait for what was queued
 * on its GPU before them, and take simulated time. Those of pinned memory wait for nothing.
 */
public final class Region {
  /** Bytes are copied in pieces that stay in the host's cache. */
  private static final int PIECE_BYTES = 1 << 16;

  private final Storage storage;
  private final long offsetBytes;
  private final long sizeBytes;

  Region(Storage storage) {
    this(storage, 0, storage.sizeBytes());
  }

  private Region(Storage storage, long offsetBytes, long sizeBytes) {
    this.storage = storage;
    this.offsetBytes = offsetBytes;
    this.sizeBytes = sizeBytes;
  }

  /** Returns the address that a kernel uses for the first byte. */
  public long address() {
    return storage.address() + offsetBytes;
  }

  /** Returns how far into its allocation the region starts. */
  public long offsetBytes() {
    return offsetBytes;
  }

  public long sizeBytes() {
    return sizeBytes;
  }

  /** Returns some of these bytes. */
  public Region part(long startBytes, long bytes) {
    Objects.checkFromIndexSize(startBytes, bytes, sizeBytes);
    return new Region(storage, offsetBytes + startBytes, bytes);
  }

  /** Returns what messages call the whole allocation. */
  public String name() {
    return storage.name();
  }

  public void rename(String name) {
    storage.rename(name);
  }

  /** Renames the allocation unless the user or its module named it. */
  public void suggestName(String name) {
    storage.suggestName(name);
  }

  /** Returns the name and the size, such as {@code x (37 elements of 4 bytes)}. */
  public String describe(int elementBytes) {
    String unit = elementBytes == 1 ? " bytes)" : " elements of " + elementBytes + " bytes)";
    return name() + " (" + sizeBytes / elementBytes + unit;
  }

  /** Copies the remaining bytes of {@code source} to the start of the region, and consumes them. */
  public void write(ByteBuffer source) {
    HostAccess.WRITE.perform(part(0, source.remaining()), () -> storage.write(offsetBytes, source));
  }

  /** Sets every byte from the client's memory. */
  public void write(Pageable source) {
    HostAccess.WRITE.perform(this, () -> store(source));
  }

  /** Copies bytes from the start of the region until {@code target} is full. */
  public void read(ByteBuffer target) {
    HostAccess.READ.perform(part(0, target.remaining()), () -> storage.read(offsetBytes, target));
  }

  /** Copies the bytes that are there now, waiting for nothing and in no time. */
  public void peek(ByteBuffer target) {
    liveStorage().read(offsetBytes, target);
  }

  /** Copies every byte to the client's memory. */
  public void read(Pageable target) {
    HostAccess.READ.perform(this, () -> load(target));
  }

  /** Repeats an element of one, two, four or eight bytes over the region. */
  public void fill(byte[] element) {
    HostAccess.FILL.perform(this, () -> repeat(element));
  }

  /** Sets every byte to zero. */
  public void clear() {
    if (sizeBytes == storage.sizeBytes()) {
      HostAccess.FILL.perform(this, storage::clear);
    } else {
      fill(new byte[Long.BYTES]);
    }
  }

  /** Waits for all work, and frees the whole allocation. Freeing it again does nothing more. */
  public void free() {
    storage.free();
  }

  /**
   * Frees the whole allocation at once. The caller has waited for the work that uses it, or calls
   * from within the simulation. Releasing it again does nothing.
   */
  public void release() {
    storage.release();
  }

  /**
   * Makes the whole allocation's bytes those of a backing, all written by the host. Reads and
   * writes of regions go straight there. Kernels see and change it at each {@link Driver#exchange}.
   */
  public void mirror(Backing backing) {
    liveStorage().mirror(backing);
  }

  /** Lets kernels reach these bytes at a second address, by which the client knows them. */
  public void alias(long clientAddress) {
    context().host().memory().alias(clientAddress, span());
  }

  /** Takes back an {@link #alias}. No kernel may be running. */
  public void unalias(long clientAddress) {
    context().host().memory().unalias(clientAddress);
  }

  public Placement placement() {
    return storage.placement();
  }

  /** Returns the GPU that allocated it. */
  public Context context() {
    return storage.context();
  }

  Span span() {
    return new Span(address(), sizeBytes);
  }

  /** This region as one end of a copy. Unified memory is taken to be where its first page is. */
  Transfer.End end() {
    Context context = storage.context();
    Device home =
        switch (storage.placement()) {
          case DEVICE -> context.device();
          case PINNED -> null;
          case UNIFIED -> context.host().unified().ownerOf(address());
        };
    return new Transfer.End(home, span());
  }

  /** Returns the storage, unless it is gone. */
  Storage liveStorage() {
    storage.context().requireOpen();
    if (storage.isFreed()) {
      throw new InvalidInputException(storage.name() + " has been freed");
    }
    return storage;
  }

  /** Takes the client's bytes, in no time. */
  void store(Pageable source) {
    ByteBuffer piece = newPiece();
    for (long done = 0; done < sizeBytes; done += PIECE_BYTES) {
      source.stage(done, pieceAt(done, piece));
      storage.write(offsetBytes + done, pieceAt(done, piece));
    }
  }

  /** Gives the client the bytes, in no time. */
  void load(Pageable target) {
    ByteBuffer piece = newPiece();
    for (long done = 0; done < sizeBytes; done += PIECE_BYTES) {
      storage.read(offsetBytes + done, pieceAt(done, piece));
      target.stage(done, piece.flip());
    }
  }

  /** Copies the bytes to a region of the same size, in no time. */
  void copyTo(Region target) {
    load((done, piece) -> target.storage.write(target.offsetBytes + done, piece));
  }

  private void repeat(byte[] element) {
    ByteBuffer piece = newPiece();
    piece.put(element, 0, Math.min(element.length, piece.remaining()));
    while (piece.hasRemaining()) {
      piece.put(piece.slice(0, Math.min(piece.position(), piece.remaining())));
    }
    for (long done = 0; done < sizeBytes; done += PIECE_BYTES) {
      storage.write(offsetBytes + done, pieceAt(done, piece));
    }
  }

  private ByteBuffer newPiece() {
    return ByteBuffer.allocate((int) Math.min(PIECE_BYTES, sizeBytes))
        .order(ByteOrder.LITTLE_ENDIAN);
  }

  private ByteBuffer pieceAt(long doneBytes, ByteBuffer piece) {
    return piece.clear().limit((int) Math.min(PIECE_BYTES, sizeBytes - doneBytes));
  }
}
