package org.simt.memory.store;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The global memory of a GPU, and the address space that it shares with the memories {@link
 * #beside} it.
 *
 * <p>Every allocation is followed by an unmapped gap at least as large as itself, so that an
 * overrun faults instead of landing in a neighbour. Addresses are reused as late as can be, so that
 * a stale pointer faults too. They lie above 4 GiB, where a pointer cut to 32 bits cannot work by
 * luck.
 *
 * <p>Any number of threads may look up and read at once, provided that none allocates, frees or
 * writes meanwhile.
 */
public final class DeviceMemory {
  /** No allocation lies below this address. */
  public static final long FIRST_ADDRESS = 1L << 33;

  /** No allocation reaches this address. */
  public static final long ADDRESS_LIMIT = 1L << 46;

  /** Linux leaves these addresses free in a process. Caches see only the bits below. */
  private static final long PROGRAM_BASE = 1L << 45;

  /** Caches tell 512 GiB apart, and keep the last 64 for local memory. */
  private static final long PROGRAM_RING_BYTES = 1L << 37;

  private final AddressSpace space;
  private final long capacityBytes;
  private long usedBytes;

  /** Creates an empty memory that can hold {@code capacityBytes} at once. */
  public DeviceMemory(long capacityBytes) {
    this(new AddressSpace(FIRST_ADDRESS, ADDRESS_LIMIT - FIRST_ADDRESS), capacityBytes);
  }

  private DeviceMemory(AddressSpace space, long capacityBytes) {
    this.space = space;
    this.capacityBytes = capacityBytes;
  }

  /**
   * Creates an empty memory for a whole program, which can map the same addresses in its own
   * process. They are reused after 128 GiB.
   */
  public static DeviceMemory forProgram(long capacityBytes) {
    return new DeviceMemory(
        new AddressSpace(PROGRAM_BASE + FIRST_ADDRESS, PROGRAM_RING_BYTES), capacityBytes);
  }

  /** Creates another memory in the same address space: the host's, or another GPU's. */
  public DeviceMemory beside(long capacityBytes) {
    return new DeviceMemory(space, capacityBytes);
  }

  /** Returns how many bytes can be allocated at once. */
  public long capacityBytes() {
    return capacityBytes;
  }

  /** Returns how many more bytes can be allocated. */
  public long availableBytes() {
    return capacityBytes - usedBytes;
  }

  /** Returns whether {@link #allocate} would succeed. */
  public boolean fits(long sizeBytes) {
    return sizeBytes >= 0 && sizeBytes <= availableBytes() && space.fits(sizeBytes);
  }

  /**
   * Allocates bytes that read as zero. It takes host memory only for the pages that get written.
   *
   * @param name what messages call the allocation
   * @throws IllegalArgumentException unless it {@link #fits}
   */
  public Allocation allocate(String name, long sizeBytes) {
    if (!fits(sizeBytes)) {
      throw new IllegalArgumentException(
          name + " needs " + sizeBytes + " bytes, and " + availableBytes() + " are free");
    }
    usedBytes += sizeBytes;
    return space.add(this, name, sizeBytes);
  }

  /** Keeps {@link #allocate} away from an address that {@link #allocateAt} will be given. */
  public void reserve(long address, long sizeBytes) {
    space.skipPast(address, sizeBytes);
  }

  /**
   * Allocates bytes that {@link #fits fit} at an address that another run gave them. Returns null
   * if it is taken, or none that this memory gives out.
   */
  public @Nullable Allocation allocateAt(long address, String name, long sizeBytes) {
    if (!space.isFree(address, sizeBytes)) {
      return null;
    }
    usedBytes += sizeBytes;
    return space.addAt(this, name, sizeBytes, address);
  }

  /** Frees an allocation and its pages. Freeing it again does nothing. */
  public void free(Allocation allocation) {
    if (space.remove(allocation)) {
      allocation.release();
      allocation.home().usedBytes -= allocation.sizeBytes();
    }
  }

  /** Returns the live allocation that holds all of these bytes, or null. Takes constant time. */
  public @Nullable Allocation find(long address, long bytes) {
    return space.find(address, bytes);
  }

  /**
   * Returns the live allocation whose pages hold an address, counting 128 KiB of its own before the
   * first and after the last, or null. Takes constant time.
   */
  public @Nullable Allocation around(long address) {
    return space.around(address);
  }

  /**
   * Returns the allocation, live or recently freed, that is closest to an address, or null if there
   * is none. It searches them all, and is meant for messages.
   */
  public @Nullable Allocation nearest(long address) {
    return space.nearest(address);
  }

  /** Returns the live allocations of the whole address space, in order of address. */
  public List<Allocation> allocations() {
    return space.allocations();
  }

  /**
   * Writes back what kernels have written to any {@linkplain Allocation#mirror mirrored} allocation
   * of the address space, and forgets the pages that they fetched. Returns how many those were.
   */
  public int exchange() {
    int pages = 0;
    while (!space.mirrorsInUse.isEmpty()) {
      pages += space.mirrorsInUse.iterator().next().settle();
    }
    return pages;
  }

  /** Gives some bytes a second address. Those of a mirrored allocation lose it when it is freed. */
  public void alias(long address, Span bytes) {
    space.aliases.put(address, bytes);
  }

  /** Takes back an {@link #alias}. */
  public void unalias(long address) {
    space.aliases.remove(address);
  }

  /** Returns the address that an {@link #alias} stands for, and any other as it is. */
  public long resolve(long address) {
    Map.Entry<Long, Span> alias = space.aliases.floorEntry(address);
    return alias == null || address - alias.getKey() >= alias.getValue().bytes()
        ? address
        : alias.getValue().address() + (address - alias.getKey());
  }

  Set<Mirror> mirrorsInUse() {
    return space.mirrorsInUse;
  }
}
