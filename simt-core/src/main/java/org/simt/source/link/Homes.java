package org.simt.source.link;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.simt.diagnostic.InvalidInputException;
import org.simt.memory.store.Allocation;
import org.simt.memory.store.DeviceMemory;

/**
 * Where a module's variables live.
 *
 * @param addressableConstants whether the constant bank lies in {@code memory}, as on hardware, so
 *     that a pointer into it means the same to the host and to every module
 * @param managed null if a {@code __managed__} variable is like any other
 * @param addresses where some variables must lie, by their PTX names
 */
public record Homes(
    DeviceMemory memory,
    boolean addressableConstants,
    @Nullable Managed managed,
    Map<String, Long> addresses) {
  /** The {@code __managed__} variables, which a module shares with its copies on other GPUs. */
  public interface Managed {
    /**
     * Returns the memory that a copy of the module gave a variable, or null if this is the first.
     */
    @Nullable Allocation find(String name);

    Allocation allocate(String name, long sizeBytes);
  }

  /** Allocates at an address that a captured launch needs, or anywhere if that is zero. */
  public static Allocation allocate(DeviceMemory memory, String name, long bytes, long address) {
    Allocation allocation =
        address == 0 ? memory.allocate(name, bytes) : memory.allocateAt(address, name, bytes);
    if (allocation == null) {
      throw new InvalidInputException(
          "%s bytes cannot lie at 0x%x, which is too near another buffer, or no address that `simt exec --capture` writes"
              .formatted(bytes, address));
    }
    return allocation;
  }

  /** Every global variable is the module's own, and its constants are only in its bank. */
  public static Homes in(DeviceMemory memory) {
    return new Homes(memory, false, null, Map.of());
  }
}
