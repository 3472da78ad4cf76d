package org.simt.check;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.simt.diagnostic.Finding;
import org.simt.diagnostic.SourceLocation;
import org.simt.execute.warp.Lanes;
import org.simt.execute.warp.MemoryAccess;
import org.simt.memory.store.Allocation;
import org.simt.memory.store.DeviceMemory;
import org.simt.memory.store.Span;

/**
 * The bytes of global memory that each line of a launch reads and writes. They are kept because a
 * copy that races with the launch may be queued after it has ended, if the host has not waited.
 */
public final class Footprint {
  private static final int PAGE_BYTES = Allocation.PAGE_BYTES;

  /** A copy, and the stream that it is in. */
  public record Copy(String label, String stream, Span source, Span target) {}

  /**
   * What a line does.
   *
   * @param grainBytes how much of an access a copy must cover: all of one that may be widened
   */
  private record Use(SourceLocation place, boolean writes, int grainBytes) {}

  /** For each use and each page, one bit a byte. */
  private final Map<Use, Map<Long, BitSet>> uses = new LinkedHashMap<>();

  /** A finding for each line that conflicts with a copy that is unordered with the launch. */
  public List<Finding> racesWith(List<Copy> copies, DeviceMemory memory) {
    Map<SourceLocation, Finding> findings = new LinkedHashMap<>();
    for (Copy copy : copies) {
      uses.forEach(
          (use, pages) -> {
            long written = firstWithin(pages, copy.target(), use.grainBytes);
            long address =
                written < 0 && use.writes
                    ? firstWithin(pages, copy.source(), use.grainBytes)
                    : written;
            if (address >= 0) {
              findings.merge(
                  use.place,
                  race(use, address, copy, written >= 0, memory),
                  (first, next) -> first.withCount(first.count() + 1));
            }
          });
    }
    return new ArrayList<>(findings.values());
  }

  /** Adds a global access of a line. */
  void add(SourceLocation place, MemoryAccess access) {
    boolean writes = access.kind != MemoryAccess.Kind.LOAD;
    Use use = new Use(place, writes, !writes && access.mayBeWidened() ? access.bytes : 1);
    Map<Long, BitSet> pages = uses.computeIfAbsent(use, key -> new HashMap<>());
    long number = -1;
    BitSet page = null;
    for (int rest = access.lanes; rest != 0; rest &= rest - 1) {
      long address = access.address(Lanes.first(rest));
      if (page == null || address / PAGE_BYTES != number) {
        number = address / PAGE_BYTES;
        page = pages.computeIfAbsent(number, key -> new BitSet());
      }
      int offset = (int) (address % PAGE_BYTES);
      if (access.isSelective) {
        for (int bytes = access.changeableBytes[Lanes.first(rest)];
            bytes != 0;
            bytes &= bytes - 1) {
          page.set(offset + Integer.numberOfTrailingZeros(bytes));
        }
      } else {
        page.set(offset, offset + access.bytes);
      }
    }
  }

  /** Adds a piece of a line's bulk copy, which lies within one page. */
  void add(SourceLocation place, boolean writes, long address, int bytes) {
    int offset = (int) (address % PAGE_BYTES);
    uses.computeIfAbsent(new Use(place, writes, 1), key -> new HashMap<>())
        .computeIfAbsent(address / PAGE_BYTES, key -> new BitSet())
        .set(offset, offset + bytes);
  }

  /** The lowest address of a span's whole grains that is in the set, or -1. */
  private static long firstWithin(Map<Long, BitSet> pages, Span span, int grainBytes) {
    long start = (span.address() + grainBytes - 1) & -grainBytes;
    long end = span.end() & -grainBytes;
    for (long at = start; at < end; at += PAGE_BYTES - at % PAGE_BYTES) {
      BitSet page = pages.get(at / PAGE_BYTES);
      int offset = page == null ? -1 : page.nextSetBit((int) (at % PAGE_BYTES));
      if (offset >= 0) {
        long address = at - at % PAGE_BYTES + offset;
        return address < end ? address : -1;
      }
    }
    return -1;
  }

  private static Finding race(
      Use use, long address, Copy copy, boolean copyWrites, DeviceMemory memory) {
    Allocation buffer = memory.nearest(address);
    String where =
        buffer == null ? "memory" : "byte " + (address - buffer.address()) + " of " + buffer.name();
    return Finding.of(
        Finding.Kind.RACE,
        use.place,
        "the kernel %s %s, which the copy of %s in %s %s, and nothing orders the two; queue them in one stream, or have one stream wait for an event of the other"
            .formatted(
                use.writes ? "writes" : "reads",
                where,
                copy.label(),
                copy.stream(),
                copyWrites ? "writes" : "reads"));
  }
}
