package org.simt.runtime;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;
import org.simt.memory.store.Allocation;
import org.simt.source.link.Homes;

/**
 * The {@code __managed__} variables of one image, which all the GPUs that load it share. The first
 * load gives them their initial values.
 */
public final class ManagedVariables {
  private final LongFunction<Region> allocator;
  private final Map<String, Region> regions = new LinkedHashMap<>();

  /** Takes each variable's memory from {@code allocator}: so many bytes that read as zero. */
  public ManagedVariables(LongFunction<Region> allocator) {
    this.allocator = allocator;
  }

  /** Returns the memory that has been taken, which no module frees. */
  public Collection<Region> regions() {
    return regions.values();
  }

  Homes.Managed homes() {
    return new Homes.Managed() {
      @Override
      public @Nullable Allocation find(String name) {
        return regions.containsKey(name) ? allocationOf(regions.get(name)) : null;
      }

      @Override
      public Allocation allocate(String name, long sizeBytes) {
        return allocationOf(regions.computeIfAbsent(name, absent -> allocator.apply(sizeBytes)));
      }
    };
  }

  private static Allocation allocationOf(Region region) {
    return Objects.requireNonNull(
        region.liveStorage().context().host().memory().find(region.address(), 1));
  }
}
