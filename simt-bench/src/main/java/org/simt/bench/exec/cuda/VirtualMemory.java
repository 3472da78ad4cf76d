package org.simt.bench.exec.cuda;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.simt.runtime.Region;

/**
 * The ranges of addresses that a program has reserved, and what it has mapped into them. Once any
 * GPU has any access to a mapping, all can read and write it.
 */
public final class VirtualMemory {
  public static final long PAGE_BYTES = 2 << 20;

  /** They lie below the addresses of allocations, where Linux puts nothing either. */
  private static final long FIRST_ADDRESS = 1L << 44;

  private static final long ADDRESS_LIMIT = 1L << 45;

  private static final class Mapping {
    final PhysicalMemory memory;
    final long address;
    final long bytes;
    final Map<Location, Integer> access = new HashMap<>();
    @Nullable CudaAllocation reachable;

    Mapping(PhysicalMemory memory, long address, long bytes) {
      this.memory = memory;
      this.address = address;
      this.bytes = bytes;
    }
  }

  private final CudaProcess process;

  /** The end of each range, by its start. */
  private final NavigableMap<Long, Long> reserved = new TreeMap<>();

  private final NavigableMap<Long, Mapping> mappings = new TreeMap<>();

  VirtualMemory(CudaProcess process) {
    this.process = process;
  }

  /** Returns the first free range at or after a wanted address, or else the first of all. */
  public long reserve(long bytes, long alignment, long wanted) {
    requirePages(wanted, bytes);
    CudaError.INVALID_VALUE.unless(Long.bitCount(alignment) <= 1 && alignment >= 0);
    long unit = Math.max(alignment, PAGE_BYTES);
    long start = wanted >= FIRST_ADDRESS && wanted < ADDRESS_LIMIT ? wanted : FIRST_ADDRESS;
    start = (start + unit - 1) & -unit;
    for (Map.Entry<Long, Long> range : reserved.entrySet()) {
      if (range.getValue() > start && range.getKey() - start < bytes) {
        start = (range.getValue() + unit - 1) & -unit;
      }
    }
    CudaError.OUT_OF_MEMORY.unless(bytes <= ADDRESS_LIMIT - start);
    reserved.put(start, start + bytes);
    return start;
  }

  public void unreserve(long address, long bytes) {
    requirePages(address, bytes);
    CudaError.INVALID_VALUE.unless(
        isUnmapped(address, bytes) && reserved.remove(address, address + bytes));
  }

  /** The range may span several reservations that touch. */
  public void map(long address, long bytes, PhysicalMemory memory) {
    requirePages(address, bytes);
    CudaError.NOT_SUPPORTED.unless(bytes <= memory.region.sizeBytes());
    for (long next = address; next - address < bytes; ) {
      long end = CudaError.INVALID_VALUE.ifNull(reserved.floorEntry(next)).getValue();
      CudaError.INVALID_VALUE.unless(end > next);
      next = end;
    }
    CudaError.INVALID_VALUE.unless(isUnmapped(address, bytes));
    memory.references.retain(1);
    mappings.put(address, new Mapping(memory, address, bytes));
  }

  public void unmap(Call call, long address, long bytes) {
    process.allocations().awaitUsers(call);
    for (Mapping mapping : covering(address, bytes)) {
      setReachable(mapping, false);
      mappings.remove(mapping.address);
      mapping.memory.references.release(1);
    }
  }

  public void setAccess(Call call, long address, long bytes, Map<Location, Integer> access) {
    if (access.containsValue(0)) {
      process.allocations().awaitUsers(call);
    }
    for (Mapping mapping : covering(address, bytes)) {
      mapping.access.putAll(access);
      setReachable(mapping, mapping.access.values().stream().anyMatch(flags -> flags != 0));
    }
  }

  public int access(long address, Location place) {
    return holding(address).access.getOrDefault(place, 0);
  }

  public PhysicalMemory memoryAt(long address) {
    return holding(address).memory;
  }

  public static void requirePages(long address, long bytes) {
    CudaError.INVALID_VALUE.unless(bytes > 0 && (address | bytes) % PAGE_BYTES == 0);
  }

  private Mapping holding(long address) {
    Mapping below = CudaError.INVALID_VALUE.ifNull(mappings.floorEntry(address)).getValue();
    CudaError.INVALID_VALUE.unless(address - below.address < below.bytes);
    return below;
  }

  /** Refuses a range that is not made of whole mappings. */
  private List<Mapping> covering(long address, long bytes) {
    List<Mapping> found = new ArrayList<>();
    long done = 0;
    do {
      Mapping next = CudaError.INVALID_VALUE.ifNull(mappings.get(address + done));
      found.add(next);
      done += next.bytes;
    } while (done < bytes);
    CudaError.INVALID_VALUE.unless(done == bytes);
    return found;
  }

  private boolean isUnmapped(long address, long bytes) {
    Map.Entry<Long, Mapping> below = mappings.lowerEntry(address + bytes);
    return below == null || below.getKey() + below.getValue().bytes <= address;
  }

  private void setReachable(Mapping mapping, boolean reachable) {
    Region part = mapping.memory.region.part(0, mapping.bytes);
    if (reachable && mapping.reachable == null) {
      part.alias(mapping.address);
      mapping.reachable =
          process.allocations().addMapping(mapping.memory.home, part, mapping.address);
    } else if (!reachable && mapping.reachable != null) {
      part.unalias(mapping.address);
      process.allocations().remove(mapping.reachable);
      mapping.reachable = null;
    }
  }
}
