package org.simt.runtime;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.simt.diagnostic.InvalidInputException;
import org.simt.memory.store.Allocation;
import org.simt.memory.store.DeviceMemory;
import org.simt.source.link.Homes;
import org.simt.source.link.LinkedModule;
import org.simt.source.link.Symbol;

/** The memory that one context has handed out. On an integrated GPU, all is in its own DRAM. */
final class MemoryPool {
  private final Context context;
  private final boolean integrated;
  private final Map<Allocation, Storage> handedOut = new HashMap<>();
  private @Nullable AddressPlan plan;
  private int arraysMade;

  MemoryPool(Context context, boolean integrated) {
    this.context = context;
    this.integrated = integrated;
  }

  void follow(AddressPlan addresses) {
    plan = addresses;
    DeviceMemory memory = context.device().memory();
    addresses.arrays().forEach(array -> memory.reserve(array.address(), array.sizeBytes()));
    // A constant's address is within its bank, which starts a page.
    addresses
        .variables()
        .values()
        .forEach(each -> memory.reserve(each.address() & -Allocation.PAGE_BYTES, each.sizeBytes()));
  }

  /** Where the variables of a module that is no program's image live. */
  Homes homes() {
    DeviceMemory memory = context.device().memory();
    if (plan == null) {
      return Homes.in(memory);
    }
    Map<String, Long> addresses = new HashMap<>();
    plan.variables().forEach((name, range) -> addresses.put(name, range.address()));
    return new Homes(memory, true, null, addresses);
  }

  Storage allocate(Placement placement, long sizeBytes) {
    boolean onHost = placement != Placement.DEVICE && !integrated;
    DeviceMemory memory = onHost ? context.host().memory() : context.device().memory();
    if (!memory.fits(sizeBytes)) {
      throw new InvalidInputException(
          "cannot allocate %s bytes: %s has %s free of %s (%s.memoryBytes)"
              .formatted(
                  sizeBytes,
                  onHost ? "the host" : context.config().name(),
                  memory.availableBytes(),
                  memory.capacityBytes(),
                  onHost ? "host" : "device"));
    }
    long address =
        plan == null || arraysMade >= plan.arrays().size()
            ? 0
            : plan.arrays().get(arraysMade).address();
    Allocation allocation = Homes.allocate(memory, "array " + ++arraysMade, sizeBytes, address);
    if (onHost && placement == Placement.UNIFIED) {
      context.host().unified().add(allocation);
    }
    Storage storage = new AllocatedStorage(context, allocation, placement);
    handedOut.put(allocation, storage);
    return storage;
  }

  /** Lets a module's variables be found by address. Its managed ones are found already. */
  void add(LinkedModule module) {
    for (Allocation own : module.allocations()) {
      handedOut.put(
          own, new SymbolStorage(context, own, 0, own.address(), own.sizeBytes(), own.name()));
    }
  }

  void remove(LinkedModule module) {
    module.allocations().forEach(handedOut::remove);
  }

  Homes.Managed homesOf(ManagedVariables variables) {
    DeviceMemory all = context.host().memory();
    return new Homes.Managed() {
      @Override
      public @Nullable Allocation find(String name) {
        Region region = variables.find(name);
        return region == null ? null : all.find(region.address(), 1);
      }

      @Override
      public Allocation allocate(String name, long sizeBytes) {
        return Objects.requireNonNull(all.find(variables.allocate(name, sizeBytes).address(), 1));
      }
    };
  }

  /** Hands out a variable of a module. */
  Storage variable(Symbol symbol, String name) {
    long start = symbol instanceof Symbol.Constant ? symbol.address() : 0;
    return new SymbolStorage(
        context, symbol.allocation(), start, symbol.genericAddress(), symbol.sizeBytes(), name);
  }

  @Nullable Storage storageOf(Allocation allocation) {
    return handedOut.get(allocation);
  }

  void release(Allocation allocation) {
    handedOut.remove(allocation);
    context.host().unified().remove(allocation);
    allocation.home().free(allocation);
  }

  /** Frees what was handed out on the host, and all that lies in the GPU's DRAM. */
  void releaseAll() {
    DeviceMemory own = context.device().memory();
    for (Allocation allocation : own.allocations()) {
      if (allocation.home() == own || handedOut.containsKey(allocation)) {
        release(allocation);
      }
    }
  }
}
