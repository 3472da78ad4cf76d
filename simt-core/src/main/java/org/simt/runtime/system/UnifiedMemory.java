package org.simt.runtime.system;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.simt.config.parameter.Settings;
import org.simt.config.parameter.SystemParameters;
import org.simt.memory.store.Allocation;
import org.simt.memory.store.DeviceMemory;
import org.simt.memory.store.Span;
import org.simt.profile.counter.Counter;
import org.simt.profile.counter.CounterTable;

/**
 * Where each page of unified memory is, and when it got there. Only time depends on that: the bytes
 * themselves stay in one place.
 */
public final class UnifiedMemory {
  /** What moving some pages came to. */
  record Migration(long end, long bytes, long faults) {}

  private static final class Page {
    /** The GPU that has it, or null for the host. It is set after the arrival. */
    volatile @Nullable Device owner;

    long arrival;
  }

  static final long ABSENT = -1;

  private final DeviceMemory memory;
  private final int pageBytes;
  private final long faultTime;
  private final long pageTime;

  /** A page is null until it is first touched: it is then made where it is needed, not moved. */
  private final Map<Allocation, @Nullable Page[]> tables = new HashMap<>();

  private long driverFreeAt;

  UnifiedMemory(DeviceMemory memory, Settings settings) {
    this.memory = memory;
    pageBytes = settings.get(SystemParameters.PAGE_BYTES);
    faultTime = Picoseconds.ofMicroseconds(settings.get(SystemParameters.FAULT_US));
    pageTime = Picoseconds.ofMicroseconds(settings.get(SystemParameters.PAGE_US));
  }

  public void add(Allocation allocation) {
    tables.put(allocation, new Page[(int) (allocation.sizeBytes() / pageBytes) + 1]);
  }

  /** Has the host hold every page of an allocation, if it is unified. */
  public void startOnHost(Allocation allocation) {
    prefetch(new Span(allocation.address(), allocation.sizeBytes()), null, 0);
  }

  public void remove(Allocation allocation) {
    tables.remove(allocation);
  }

  /** The GPU that has the page of an address, or null. */
  public @Nullable Device ownerOf(long address) {
    Allocation allocation = memory.find(address, 1);
    @Nullable Page[] table = tables.get(allocation);
    Page page = allocation == null || table == null ? null : table[indexOf(allocation, address)];
    return page == null ? null : page.owner;
  }

  boolean holds(Allocation allocation) {
    return tables.containsKey(allocation);
  }

  boolean isOnePage(Allocation allocation, long lowest, long highest) {
    return indexOf(allocation, lowest) == indexOf(allocation, highest);
  }

  /**
   * Returns when the page of an address came to a GPU, or {@link #ABSENT}. Its SMs may ask while
   * one of them {@linkplain #touch touches} a page.
   */
  long arrivalAt(Device gpu, Allocation allocation, long address) {
    Page page = pageOf(allocation, address);
    return page != null && page.owner == gpu ? page.arrival : ABSENT;
  }

  /**
   * Returns when a kernel that touches an address has its page. Faults wait for the driver side by
   * side, and it then serves one page at a time.
   */
  long touch(
      Allocation allocation, long address, Device gpu, long time, CounterTable counters, int pc) {
    Page page = pageOf(allocation, address);
    if (page != null && page.owner == gpu) {
      return page.arrival;
    }
    counters.add(pc, Counter.PAGE_FAULTS, 1);
    counters.add(pc, Counter.MIGRATED_BYTES, page == null ? 0 : bytesOf(allocation, address));
    driverFreeAt = Math.max(driverFreeAt, time + faultTime) + pageTime;
    return move(allocation, address, gpu, driverFreeAt);
  }

  /** The host touches a span in order, and so waits for each page that a GPU has in turn. */
  Migration touchFromHost(Span span, long time) {
    return moveAll(span, null, time, true);
  }

  Migration prefetch(Span span, @Nullable Device target, long time) {
    return moveAll(span, target, time, false);
  }

  private Migration moveAll(Span span, @Nullable Device target, long time, boolean byFaults) {
    Allocation allocation = memory.find(span.address(), span.bytes());
    if (allocation == null || !holds(allocation) || span.bytes() == 0) {
      return new Migration(time, 0, 0);
    }
    long end = time;
    long bytes = 0;
    long pages = 0;
    long first = span.address() - (span.address() - allocation.address()) % pageBytes;
    for (long address = first; address < span.end(); address += pageBytes) {
      Page page = pageOf(allocation, address);
      boolean travels = page != null && page.owner != target;
      bytes += travels ? bytesOf(allocation, address) : 0;
      pages += travels ? 1 : 0;
      long ready = byFaults && travels ? end + pageTime : time;
      end = Math.max(end, move(allocation, address, target, ready));
    }
    return new Migration(end, bytes, byFaults ? pages : 0);
  }

  /** Gives a page to the target, starting no sooner than a time, and returns when it is there. */
  private long move(Allocation allocation, long address, @Nullable Device target, long time) {
    Page page = pageOf(allocation, address);
    if (page == null) {
      page = new Page();
      page.arrival = time;
      tableOf(allocation)[indexOf(allocation, address)] = page;
    } else if (page.owner != target) {
      Route route = Device.route(page.owner, target);
      long passed = route.carry(Math.max(time, page.arrival), bytesOf(allocation, address));
      page.arrival = passed + route.latency();
    }
    page.owner = target;
    return page.arrival;
  }

  private @Nullable Page pageOf(Allocation allocation, long address) {
    return tableOf(allocation)[indexOf(allocation, address)];
  }

  private @Nullable Page[] tableOf(Allocation allocation) {
    return Objects.requireNonNull(tables.get(allocation));
  }

  private int indexOf(Allocation allocation, long address) {
    return (int) ((address - allocation.address()) / pageBytes);
  }

  private long bytesOf(Allocation allocation, long address) {
    long offset = (long) indexOf(allocation, address) * pageBytes;
    return Math.min(pageBytes, allocation.sizeBytes() - offset);
  }
}
