package org.simt.source.link;

import org.jspecify.annotations.Nullable;
import org.simt.memory.store.Allocation;
import org.simt.memory.store.DeviceMemory;

/**
 * Where a module's variables live.
 *
 * @param addressableConstants whether the constant bank lies in {@code memory}, as on hardware, so
 *     that a pointer into it means the same to the host and to every module
 * @param managed null if a {@code __managed__} variable is like any other
 */
public record Homes(DeviceMemory memory, boolean addressableConstants, @Nullable Managed managed) {
  /** The {@code __managed__} variables, which a module shares with its copies on other GPUs. */
  public interface Managed {
    /**
     * Returns the memory that a copy of the module gave a variable, or null if this is the first.
     */
    @Nullable Allocation find(String name);

    Allocation allocate(String name, long sizeBytes);
  }

  /** Every global variable is the module's own, and its constants are only in its bank. */
  public static Homes in(DeviceMemory memory) {
    return new Homes(memory, false, null);
  }
}
