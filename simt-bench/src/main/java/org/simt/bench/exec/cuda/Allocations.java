package org.simt.bench.exec.cuda;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.simt.bench.exec.channel.Pointer;
import org.simt.runtime.Backing;
import org.simt.runtime.Placement;
import org.simt.runtime.Region;
import org.simt.runtime.system.Marker;

/** The memory that CUDA knows of in a process, by address. */
public final class Allocations {
  /** On hardware small allocations lie in larger blocks, so a host that strays does not crash. */
  private static final long SLACK_BYTES = 64 << 10;

  /** A registered range keeps its alignment, up to this much. */
  private static final int PAGE_BYTES = 4096;

  private record Mirror(Pointer start, BooleanSupplier stillness) implements Backing {
    @Override
    public boolean isStill() {
      return stillness.getAsBoolean();
    }

    @Override
    public void read(long offset, ByteBuffer target) {
      start.memory().read(start.address() + offset, target);
    }

    @Override
    public void write(long offset, ByteBuffer source) {
      start.memory().write(start.address() + offset, source);
    }
  }

  private final CudaProcess process;
  private final NavigableMap<Long, CudaAllocation> byAddress = new TreeMap<>();
  private final Set<CudaAllocation> shared = new HashSet<>();
  private final Set<CudaAllocation> mapped = new HashSet<>();
  private final List<CudaAllocation> toUnmap = new ArrayList<>();

  Allocations(CudaProcess process) {
    this.process = process;
  }

  /** Returns the allocation that holds an address, or null. */
  public @Nullable CudaAllocation find(long address) {
    Map.Entry<Long, CudaAllocation> below = byAddress.floorEntry(address);
    return below != null && address - below.getKey() < below.getValue().region().sizeBytes()
        ? below.getValue()
        : null;
  }

  /** Returns the allocation that starts at an address, or null. */
  public @Nullable CudaAllocation startingAt(long address) {
    return byAddress.get(address);
  }

  public CudaAllocation allocateOnDevice(CudaContext context, long bytes) {
    return add(
        context, CudaAllocation.Kind.DEVICE, allocate(context, Placement.DEVICE, bytes), 0, 0);
  }

  /** Allocates pinned or managed memory, which has one address for the host and the GPUs. */
  public CudaAllocation allocateShared(Call call, CudaAllocation.Kind kind, long bytes, int flags) {
    return allocateShared(call, call.context(), kind, bytes, flags);
  }

  /** Allocates a {@code __managed__} variable. Its region is for the caller to release. */
  CudaAllocation allocateVariable(Call call, CudaContext context, long bytes) {
    return allocateShared(
        call, context, CudaAllocation.Kind.VARIABLE, bytes, CudaAllocation.ATTACH_GLOBAL);
  }

  /**
   * Gives the program zeroed memory at a new region's address, and makes that the region's bytes.
   */
  private CudaAllocation allocateShared(
      Call call, CudaContext context, CudaAllocation.Kind kind, long bytes, int flags) {
    boolean pinned = kind == CudaAllocation.Kind.PINNED;
    Region region = allocate(context, pinned ? Placement.PINNED : Placement.UNIFIED, bytes);
    unmapFreed(call);
    if (!call.thread().connection().map(region.address(), region.sizeBytes() + SLACK_BYTES)) {
      region.release();
      throw CudaError.OUT_OF_MEMORY.exception();
    }
    region.mirror(new Mirror(call.at(region.address()), process.simulation()::isProgramStill));
    CudaAllocation allocation = add(context, kind, region, region.address(), flags);
    mapped.add(allocation);
    return allocation;
  }

  /** Lets kernels reach memory of the program's own. */
  public void register(CudaContext context, Pointer start, long bytes, int flags) {
    Map.Entry<Long, CudaAllocation> below = byAddress.lowerEntry(start.address() + bytes);
    if (below != null && below.getKey() + below.getValue().region().sizeBytes() > start.address()) {
      CudaError.INVALID_VALUE.unless(below.getValue().kind() == CudaAllocation.Kind.REGISTERED);
      throw CudaError.HOST_MEMORY_ALREADY_REGISTERED.exception();
    }
    int lead = Math.floorMod(start.address(), PAGE_BYTES);
    Region pages = allocate(context, Placement.PINNED, lead + bytes);
    // It may be shared with other processes.
    pages.mirror(new Mirror(start.plus(-lead), () -> false));
    pages.part(lead, bytes).alias(start.address());
    add(context, CudaAllocation.Kind.REGISTERED, pages.part(lead, bytes), start.address(), flags);
  }

  /**
   * Makes a region known.
   *
   * @param hostAddress where the program has its bytes, or zero
   */
  public CudaAllocation add(
      CudaContext context, CudaAllocation.Kind kind, Region region, long hostAddress, int flags) {
    CudaAllocation allocation = new CudaAllocation(context, kind, region, hostAddress, flags);
    byAddress.put(allocation.address(), allocation);
    if (hostAddress != 0) {
      shared.add(allocation);
    }
    return context.own(allocation);
  }

  /** Waits for the work that could use an allocation, and frees it. */
  public void free(Call call, CudaAllocation allocation) {
    awaitUsers(call);
    allocation.release();
    unmapFreed(call);
  }

  /** Waits for all the work that could use any memory. */
  void awaitUsers(Call call) {
    List<Marker> work = new ArrayList<>();
    process.contexts().forEach(context -> work.addAll(context.allWork()));
    call.await(work);
  }

  /** Makes a region known by another address, until it is {@linkplain #remove removed}. */
  CudaAllocation addMapping(CudaContext home, Region region, long address) {
    CudaAllocation mapping =
        new CudaAllocation(home, CudaAllocation.Kind.MAPPING, region, address, 0);
    byAddress.put(address, mapping);
    return mapping;
  }

  void remove(CudaAllocation allocation) {
    byAddress.remove(allocation.address(), allocation);
    shared.remove(allocation);
    if (mapped.remove(allocation)) {
      toUnmap.add(allocation);
    }
  }

  /** Takes from the program what has been released. That needs a thread that is in a call. */
  void unmapFreed(Call call) {
    for (CudaAllocation freed : toUnmap) {
      call.thread()
          .connection()
          .unmap(freed.hostAddress(), freed.region().sizeBytes() + SLACK_BYTES);
    }
    toUnmap.clear();
  }

  /** Whether the program can see anything that queued work writes, with no call. */
  boolean anyIsShared() {
    return !shared.isEmpty();
  }

  static Region allocate(CudaContext context, Placement placement, long bytes) {
    return CudaError.OUT_OF_MEMORY.ifRefused(() -> context.gpu().allocate(placement, bytes));
  }
}
