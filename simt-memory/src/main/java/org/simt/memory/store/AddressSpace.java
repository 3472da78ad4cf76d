package org.simt.memory.store;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Which allocation has which addresses, in all the memories of one machine. Addresses are handed
 * out in turn round a ring, so a freed one rests for a whole lap. The ring grows only when it has
 * no room left between live allocations.
 */
final class AddressSpace {
  /** Addresses are handed out in granules of 256 KiB, each of which has one owner. */
  private static final int GRANULE_SHIFT = 18;

  /** How many freed allocations are remembered, to name them in messages. */
  private static final int REMEMBERED_FREES = 1 << 14;

  /** A full ring grows by at least this much, so that it is not searched in vain each time. */
  private static final long GROWTH_BYTES = 1L << 35;

  private static final long MARGIN_BYTES = (long) Allocation.MARGIN_PAGES * Allocation.PAGE_BYTES;

  /** The table of owners reaches up to the highest address in use. */
  private static final long FARTHEST_CHOSEN_BYTES = 1L << 42;

  private static final long NO_ROOM = -1;

  final Set<Mirror> mirrorsInUse = new LinkedHashSet<>();

  private final long firstAddress;
  private final TreeMap<Long, Allocation> live = new TreeMap<>();

  /** Some bytes of allocations, by a second address that they have. */
  final TreeMap<Long, Span> aliases = new TreeMap<>();

  /** The latest comes first. */
  private final ArrayDeque<Allocation> freed = new ArrayDeque<>();

  private @Nullable Allocation[] owners = new Allocation[64];
  private long ringEnd;
  private long nextAddress;
  private int allocationsMade;

  AddressSpace(long firstAddress, long ringBytes) {
    this.firstAddress = firstAddress;
    nextAddress = firstAddress;
    ringEnd = firstAddress + ringBytes;
  }

  boolean fits(long sizeBytes) {
    return sizeBytes < DeviceMemory.ADDRESS_LIMIT
        && (spanWithGap(sizeBytes) <= DeviceMemory.ADDRESS_LIMIT - ringEnd
            || place(spanWithGap(sizeBytes)) != NO_ROOM);
  }

  Allocation add(DeviceMemory home, String name, long sizeBytes) {
    long span = spanWithGap(sizeBytes);
    long address = place(span);
    nextAddress = address + span;
    if (nextAddress > ringEnd) {
      ringEnd = Math.min(Math.max(nextAddress, ringEnd + GROWTH_BYTES), DeviceMemory.ADDRESS_LIMIT);
    }
    return addAt(home, name, sizeBytes, address);
  }

  /** Whether {@link #add} could have given out this address, and could now. */
  boolean isFree(long address, long sizeBytes) {
    return address >= firstAddress
        && address - firstAddress < FARTHEST_CHOSEN_BYTES
        && address % (1 << GRANULE_SHIFT) == 0
        && endOfLiveUpTo(address) <= address
        && firstRoom(address, spanWithGap(sizeBytes), DeviceMemory.ADDRESS_LIMIT) == address;
  }

  /** Has {@link #add} go on after what is or will be at an address. */
  void skipPast(long address, long sizeBytes) {
    if (isFree(address, sizeBytes)) {
      nextAddress = Math.max(nextAddress, address + spanWithGap(sizeBytes));
      ringEnd = Math.max(ringEnd, Math.min(nextAddress + GROWTH_BYTES, DeviceMemory.ADDRESS_LIMIT));
    }
  }

  Allocation addAt(DeviceMemory home, String name, long sizeBytes, long address) {
    Allocation allocation = new Allocation(home, allocationsMade++, name, address, sizeBytes);
    live.put(address, allocation);
    int granules = (int) granuleOf(endOfGap(allocation));
    if (granules > owners.length) {
      owners = Arrays.copyOf(owners, Math.max(granules, 2 * owners.length));
    }
    setOwner(allocation, allocation);
    return allocation;
  }

  /** Returns whether the allocation was live. */
  boolean remove(Allocation allocation) {
    if (!live.remove(allocation.address(), allocation)) {
      return false;
    }
    setOwner(allocation, null);
    if (allocation.isMirrored()) {
      aliases.values().removeIf(span -> allocation.contains(span.address(), span.bytes()));
    }
    if (freed.size() == REMEMBERED_FREES) {
      freed.removeLast();
    }
    freed.addFirst(allocation);
    return true;
  }

  @Nullable Allocation find(long address, long bytes) {
    Allocation owner = ownerOf(address);
    return owner != null && owner.contains(address, bytes) ? owner : null;
  }

  /** The gap after an allocation has room for its own margin and for that of the next. */
  @Nullable Allocation around(long address) {
    for (int side = -1; side <= 1; side++) {
      Allocation owner = ownerOf(address + side * MARGIN_BYTES);
      if (owner != null && owner.isNear(address)) {
        return owner;
      }
    }
    return null;
  }

  @Nullable Allocation nearest(long address) {
    Allocation below = valueOf(live.floorEntry(address));
    Allocation nearest = nearer(address, below, valueOf(live.higherEntry(address)));
    // What lies in the gap of a live allocation is its overrun, whatever was there a lap ago.
    long gapEnd = endOfLiveUpTo(address);
    for (Allocation candidate : freed) {
      if (address >= gapEnd || candidate.address() >= gapEnd) {
        nearest = nearer(address, nearest, candidate);
      }
    }
    return nearest;
  }

  List<Allocation> allocations() {
    return new ArrayList<>(live.values());
  }

  /** The next free addresses round the ring, or else those after the last allocation. */
  private long place(long span) {
    long address = firstRoom(nextAddress, span, ringEnd);
    if (address == NO_ROOM) {
      address = firstRoom(firstAddress, span, ringEnd);
    }
    return address != NO_ROOM
        ? address
        : firstRoom(endOfLiveUpTo(ringEnd), span, DeviceMemory.ADDRESS_LIMIT);
  }

  private long firstRoom(long from, long span, long limit) {
    long address = from;
    for (Allocation next : live.tailMap(from).values()) {
      if (next.address() - address >= span) {
        break;
      }
      address = endOfGap(next);
    }
    return span <= limit - address ? address : NO_ROOM;
  }

  private long endOfLiveUpTo(long address) {
    Allocation last = valueOf(live.floorEntry(address));
    return last == null ? firstAddress : endOfGap(last);
  }

  private static @Nullable Allocation nearer(
      long address, @Nullable Allocation first, @Nullable Allocation second) {
    if (first == null || second == null) {
      return first == null ? second : first;
    }
    return Long.compareUnsigned(second.distanceTo(address), first.distanceTo(address)) < 0
        ? second
        : first;
  }

  private static @Nullable Allocation valueOf(Map.@Nullable Entry<Long, Allocation> entry) {
    return entry == null ? null : entry.getValue();
  }

  private static long endOfGap(Allocation allocation) {
    return allocation.address() + spanWithGap(allocation.sizeBytes());
  }

  private @Nullable Allocation ownerOf(long address) {
    long granule = granuleOf(address);
    return granule < owners.length ? owners[(int) granule] : null;
  }

  private void setOwner(Allocation allocation, @Nullable Allocation owner) {
    int first = (int) granuleOf(allocation.address());
    Arrays.fill(owners, first, first + (int) granulesFor(allocation.sizeBytes()), owner);
  }

  private long granuleOf(long address) {
    return (address - firstAddress) >>> GRANULE_SHIFT;
  }

  private static long granulesFor(long sizeBytes) {
    return (sizeBytes >>> GRANULE_SHIFT) + 1;
  }

  private static long spanWithGap(long sizeBytes) {
    return (2 * granulesFor(sizeBytes)) << GRANULE_SHIFT;
  }
}
